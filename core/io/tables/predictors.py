"""Tables of several variables by date: predictors at stations, and climate indices."""

from __future__ import annotations

import numpy as np

from ...data.dates import Dates
from ...data.stations import PredictorTable
from ...text import DownscalingError, listing, tr
from ...work import Work
from ..date_text import parse_stamp
from .cells import NoTable
from .names import VALUE, Role
from .records import check_distinct, group_rows, note_reading, pivot, read_stations, value_block
from .reshape import dates_into_rows
from .sheet import Sheet
from .timeline import no_values, read_timeline


def to_predictors(sheet: Sheet) -> PredictorTable:
    original, sheet = sheet, dates_into_rows(sheet)
    if not sheet.date_columns:
        raise no_dates(sheet)
    block = value_block(sheet)
    note_reading(block, True)
    is_lone = sheet is not original and block.headings == [VALUE] and Role.STATION not in sheet.roles
    return arrange_predictors(sheet, (sheet.lone_id,) if is_lone else tuple(block.headings), block.strict())


def arrange_predictors(sheet: Sheet, columns: tuple[str, ...], values: np.ndarray) -> PredictorTable:
    """From a row of `values` for each row of the sheet, which gives the dates and stations. It changes `values`."""
    check_distinct(sheet, columns)
    for column in range(len(columns)):
        values[:, column] = sheet.without_codes(values[:, column].astype(float))
    has_value = ~np.isnan(values).all(axis=1)
    if not has_value.any():
        raise no_values(sheet)
    ids, stations = read_stations(sheet, has_value)
    timeline = read_timeline(sheet, has_value, stations, modelled=True)
    variables, count = np.zeros(len(sheet), int), 1
    if Role.VARIABLE in sheet.roles and len(columns) == 1:
        named, index = group_rows(sheet, sheet.roles[Role.VARIABLE])
        columns, variables, count = (named, index, len(named)) if named else (columns, variables, count)

    dates, width = timeline.dates, len(ids) if ids else 1
    slots = (timeline.rows * width + stations) * count + variables
    slots[(timeline.rows < 0) | (stations < 0) | (variables < 0)] = -1

    def describe(slot: int) -> str:
        date, station = divmod(slot // count, width)
        return f"{ids[station]} {dates.labels[date]}" if ids else dates.labels[date]

    table = pivot(sheet.name, values, slots, len(dates) * width * count, describe)
    return PredictorTable(sheet.name, ids, dates, columns, table.reshape(len(dates), width, len(columns)))


def as_indices(table: PredictorTable) -> PredictorTable:
    """In a table of station, date and one value, each "station" is an index."""
    if table.ids is None or table.columns != (VALUE,):
        return table
    return PredictorTable(table.name, None, table.dates, table.ids, table.values.transpose(0, 2, 1))


def log_columns(name: str, columns: tuple[str, ...], dates: Dates, work: Work) -> None:
    work.info(
        "{name}: columns: {columns}; dates: {dates}.", name=name, columns=listing(columns), dates=dates.describe()
    )


def no_dates(sheet: Sheet) -> DownscalingError:
    """DATE_FIELD helps only if some column could be the dates."""
    samples = [sheet.sample(column)[:1] for column in range(len(sheet.names))]
    dated = [name for name, texts in zip(sheet.names, samples) if texts and parse_stamp(texts[0]).year]
    advice = tr("Save it with a row of headings, a column of dates, and commas between the cells.")
    return NoTable(
        "{name} has no column of dates among {columns}. {advice}",
        name=sheet.name,
        columns=listing(sheet.names),
        advice=tr("If {column} holds them, set DATE_FIELD.", column=dated[0]) if dated else advice,
    )
