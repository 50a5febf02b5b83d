"""Which rows and columns of a table hold the variable that is wanted, and in which unit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...data.units import parse_unit
from ...data.variables import named_variable
from ...text import DownscalingError, listing, tr
from .cells import NoTable
from .names import Role, fold, split_unit, words_of
from .options import Choice
from .records import group_rows, station_column, value_block
from .reshape import VALUE, dates_into_rows
from .services.editing import UNKNOWN_UNIT
from .sheet import Block, Sheet
from .timeline import date_columns

_OWN_HEADINGS = (VALUE, "predicted", "observed")  # of the plugin's outputs, the preferred first
PLAIN_HEADINGS = (*_OWN_HEADINGS, "values", "val", "valor", "wert", "obs", "data", "datavalue", "mm")
_QUALIFIER = re.compile(r"(max|min|mean|med|av|sum|tot|dai|dia|month|mens|anom|acc|amount|obs)\w*|air|de|\d+m|d[xy]")


def variables_in(sheet: Sheet) -> list[str]:
    """The names to choose from. A table with a column for each station has one variable, without a name."""
    sheet = dates_into_rows(sheet)
    named = group_rows(sheet, sheet.roles[Role.VARIABLE])[0] if Role.VARIABLE in sheet.roles else ()
    try:
        headings = named or value_block(sheet).headings
    except NoTable:
        return []
    return [""] if not named and is_wide(sheet, headings) else [split_unit(heading)[0] for heading in headings]


def choose_rows(sheet: Sheet, choice: Choice) -> tuple[Sheet, str, Choice]:
    """Where a column names each row's variable: the rows of the chosen one, its name, and what is left to choose."""
    if Role.VARIABLE not in sheet.roles:
        return sheet, split_unit(sheet.said(Role.VARIABLE))[0], choice
    names, index = group_rows(sheet, sheet.roles[Role.VARIABLE])
    if choice.field:
        chosen = [name for name in names if fold(choice.field) in (fold(name), fold(split_unit(name)[0]))]
    else:
        chosen = [name for name in names if named_variable(name) == choice.variable]
    if len(chosen) == 1:
        return sheet.take(index == names.index(chosen[0])), chosen[0], replace(choice, field="")
    if len(names) > 1:
        raise several_variables(sheet.name, names, choice)
    return sheet, "".join(names), choice


def is_wide(sheet: Sheet, headings: Sequence[str]) -> bool:
    """Whether these columns beside a date are stations, and not the variables of one station."""
    if station_column(sheet) is not None or not date_columns(sheet):
        return False
    quantities = [split_unit(heading)[0] for heading in headings]
    if len(headings) == 1:
        is_named = any(map(str.isdigit, headings[0])) and not sheet.said(Role.STATION)
        return is_named and named_variable(quantities[0]) is None and fold(quantities[0]) not in PLAIN_HEADINGS
    if any(fold(quantity) in PLAIN_HEADINGS for quantity in quantities):
        return False
    return sum(map(_is_variable, quantities)) < max(1, len(headings) / 5)


def _is_variable(heading: str) -> bool:
    """`Total rain` and `temp_max` are variables, but `Rain Valley`, `rain_north` and `TX3` are stations."""
    words = [word for word in words_of(heading) if not _QUALIFIER.fullmatch(word)]
    return len(words) == 1 and named_variable(words[0]) is not None and not words[0][-1].isdigit()


def choose_column(sheet: Sheet, block: Block, choice: Choice) -> int:
    """The plugin's own heading, or else the only column of the right kind."""
    headings = block.headings
    if len(headings) == 1:
        return 0
    filled = np.flatnonzero(np.isfinite(block.parsed.values)[block.inverse].any(axis=0)).tolist()
    # extractpredictors puts each variable's gradients beside it.
    filled = [
        place for place in filled if not (headings[place].endswith(("_dx", "_dy")) and headings[place][:-3] in headings)
    ]
    own = [place for word in _OWN_HEADINGS for place in filled if fold(split_unit(headings[place])[0]) == word]
    kinds = {place: named_variable(split_unit(headings[place])[0]) for place in filled}
    if not any(kinds.values()):
        kinds = {place: named_variable(headings[place], _column_unit(sheet, headings[place])) for place in filled}
    known = [place for place, kind in kinds.items() if kind and choice.variable in ("auto", kind)]
    chosen = own[:1] or known or filled
    if len(chosen) != 1:
        raise several_variables(sheet.name, [headings[place] for place in filled] or headings, choice)
    tell = sheet.work.warn if len(own) > 1 else sheet.work.info
    message = tr(
        "{name}: reading the column {column}. Set {parameter} to read another.",
        name=sheet.name,
        column=headings[chosen[0]],
        parameter=choice.field_parameter,
    )
    tell(message)
    return chosen[0]


def several_variables(name: str, variables: Sequence[str], choice: Choice) -> DownscalingError:
    return DownscalingError(
        "{name} holds {variables}. Set {parameter} to the one you want.",
        name=name,
        variables=listing(variables, 30),
        parameter=choice.field_parameter,
    )


def stated_unit(sheet: Sheet, block: Block, quantity: str, choice: Choice) -> str:
    """From the service, a row of units, the headings, the cells, a column of units or a line above the header."""
    if choice.unit:
        return choice.unit
    units = {_column_unit(sheet, heading) for heading in (*block.headings, quantity)}
    units |= block.parsed.units - {"m", "°"}
    if Role.UNIT in sheet.roles:
        units |= set(sheet.distinct(sheet.roles[Role.UNIT])[0])
    if UNKNOWN_UNIT in units:
        raise DownscalingError(
            "{name} does not show which of its service's units it uses. Set {parameter}, such as degF, degC, in or mm.",
            name=sheet.name,
            parameter=choice.unit_parameter,
        )
    stated = {parse_unit(unit) or fold(unit): unit for unit in sorted(units) if unit}
    if len(stated) > 1:
        raise DownscalingError(
            "{name} mixes the units {units}. Convert it to one.", name=sheet.name, units=listing(stated.values())
        )
    return next(iter(stated.values()), "") or sheet.said(Role.UNIT) or _unit_in_title(sheet)


def _column_unit(sheet: Sheet, heading: str) -> str:
    return sheet.units.get(heading) or split_unit(heading)[1] or ("mm" if heading == "mm" else "")


def _unit_in_title(sheet: Sheet) -> str:
    """As in `Monthly rain (inches)`, if the lines above the header name just one."""
    units = {split_unit(cell)[1] for row in sheet.above for cell in row if cell.endswith((")", "]"))}
    known = [unit for unit in units if len(unit) > 1 and parse_unit(unit)]
    return known[0] if len(known) == 1 else ""
