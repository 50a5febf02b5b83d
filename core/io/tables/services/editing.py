"""What a weather service's habits can be, and the changes that they call for."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Callable

import numpy as np

from ....text import listing, tr
from ..columns import accounted
from ..names import Role, split_unit
from ..records import group_rows
from ..sheet import EMPTY, Sheet

# The unit of a column for which the service has several, and the file does not show which.
UNKNOWN_UNIT = "?"


@dataclass(frozen=True)
class Service:
    """Headings, ids, codes and flags are regular expressions, matched whole and in any case."""

    name: str
    headings: Sequence[str]  # its files have a column for each
    units: Mapping[str, str] | Callable[[Sheet], Mapping[str, str]]  # by variable
    codes: Sequence[tuple[str, str, str]] = ()  # a heading, a code and what it stands for
    flags: Mapping[str, str] = field(default_factory=dict)  # those that reject a value, by heading: {} is the value's
    ids: str = ""
    dates: str = ""  # its group is the part of a date that counts
    adapt: Callable[[Sheet], Sheet] | None = None

    def published(self, sheet: Sheet) -> bool:
        if not all(any(_is(heading, name) for name in sheet.names) for heading in self.headings):
            return False
        return not self.ids or any(_is(self.ids, text) for text in sheet.sample(sheet.roles.get(Role.STATION, 0)))


def applied(service: Service, sheet: Sheet) -> Sheet:
    sheet.work.info("{name} is read as a file of {service}.", name=sheet.name, service=service.name)
    units = service.units(sheet) if callable(service.units) else service.units
    sheet = accounted(service.adapt(sheet)) if service.adapt else sheet
    if service.dates and Role.DATE in sheet.roles:
        sheet = sheet.rewritten(sheet.roles[Role.DATE], partial(_decoded, service.dates, r"\1"))
    for column in sheet.values:
        for heading, rejecting in service.flags.items():
            sheet = _without_flagged(sheet, column, heading.format(sheet.names[column]), rejecting)
        for heading, code, meaning in service.codes:
            if _is(heading, sheet.names[column]):
                sheet = sheet.recoded(column, partial(_decoded, code, meaning))
    variables = sheet.distinct(sheet.roles[Role.VARIABLE])[0] if Role.VARIABLE in sheet.roles else sheet.names
    # A unit that the file states wins over the service's usual one.
    usual = {name: units[key] for name in variables for key in units if _is(key, name) and not split_unit(name)[1]}
    return _at_last_positions(replace(sheet, units=usual | sheet.units))


def _is(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _decoded(code: str, meaning: str, text: str) -> str:
    return match.expand(meaning) if (match := _is(code, text)) else text


def _without_flagged(sheet: Sheet, column: int, heading: str, rejecting: str) -> Sheet:
    names = [name.casefold() for name in sheet.names]
    if heading.casefold() not in names:
        return sheet
    texts, inverse = sheet.distinct(names.index(heading.casefold()))
    rows = np.array([bool(_is(rejecting, text)) for text in texts])[inverse] & (sheet.codes[:, column] != EMPTY)
    if not rows.any():
        return sheet
    codes = sheet.codes.copy()
    codes[rows, column] = EMPTY
    edit = tr("{count} values that the service flags as faulty or incomplete are left out", count=int(rows.sum()))
    return replace(sheet, codes=codes, edits=(*sheet.edits, (sheet.names[column], edit)))


def _at_last_positions(sheet: Sheet) -> Sheet:
    """Services record a station's moves. Each row gets the position of its station's last."""
    places = [sheet.roles[role] for role in (Role.LONGITUDE, Role.LATITUDE, Role.ELEVATION) if role in sheet.roles]
    if Role.STATION not in sheet.roles or len(places) < 2:
        return sheet
    ids, index = group_rows(sheet, sheet.roles[Role.STATION])
    last = np.zeros(len(ids), int)
    rows = np.flatnonzero((sheet.codes[:, places[0]] != EMPTY) & (index >= 0))
    last[index[rows]] = rows
    codes = sheet.codes.copy()
    codes[np.ix_(rows, places)] = sheet.codes[np.ix_(last[index[rows]], places)]
    if moved := [ids[place] for place in np.unique(index[(codes != sheet.codes).any(axis=1)])]:
        sheet.work.warn("In {name}, {ids} moved. The last position is used.", name=sheet.name, ids=listing(moved))
    return replace(sheet, codes=codes)
