"""Tables whose columns are months, days or dates, turned into rows."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..date_text import month_number, parse_stamp
from .names import Role, fold, role_of
from .sheet import Sheet
from .timeline import date_column

VALUE = "value"


def dates_into_rows(sheet: Sheet) -> Sheet:
    """The sheet itself, unless its headings are dates."""
    if date_column(sheet) is not None:
        return sheet
    if Role.YEAR in sheet.roles:
        if Role.MONTH not in sheet.roles:
            return _melt(sheet, "month", _numbered(sheet, 12))
        return sheet if Role.DAY in sheet.roles else _melt(sheet, "day", _numbered(sheet, 31))
    if Role.STATION not in sheet.roles and Role.NAME not in sheet.roles:
        return sheet
    headings = {index: re.sub(r"^[Xx_](?=\d{4})", "", name) for index, name in enumerate(sheet.names)}
    dated = {index: text for index, text in headings.items() if _is_date(text, sheet.options.date_order)}
    if len(dated) >= max(1, (len(sheet.names) - len(sheet.roles)) / 2):
        return _melt(sheet, "date", dated)
    return _melt(sheet, "month", _numbered(sheet, 12))


def _is_date(text: str, order: str) -> bool:
    return not re.fullmatch(r"\d{5}", text) and bool(parse_stamp(text, order).year)


def _numbered(sheet: Sheet, count: int) -> dict[int, str]:
    """The columns headed 1 to `count`, or by the months' names, if they are all there."""
    found = {}
    for index, name in enumerate(sheet.names):
        digits = re.fullmatch(r"(?:m|month|d|day|dia|v|value|x)?0?(\d\d?)[月日]?", fold(name), re.ASCII)
        number = int(digits[1]) if digits else month_number(name) if count == 12 else 0
        if number:
            found[index] = number
    named = count == 12 and len(found) >= 2 and all(month_number(sheet.names[index]) for index in found)
    complete = sorted(found.values()) == list(range(1, count + 1))
    return {index: str(number) for index, number in found.items()} if complete or named else {}


def _melt(sheet: Sheet, heading: str, columns: dict[int, str]) -> Sheet:
    if not columns:
        return sheet
    # Other columns, such as the annual total, describe the whole row and no single date.
    kept = [
        index
        for index, name in enumerate(sheet.names)
        if index not in columns and (index in sheet.roles.values() or role_of(name)[0])
    ]
    keys = np.tile(len(sheet.labels) + np.arange(len(columns), dtype=np.int32), len(sheet))
    codes = np.column_stack([sheet.codes[:, kept].repeat(len(columns), 0), keys, sheet.codes[:, list(columns)].ravel()])
    return replace(
        sheet,
        names=(*(sheet.names[index] for index in kept), heading, VALUE),
        labels=[*sheet.labels, *columns.values()],
        codes=codes,
        lines=sheet.lines.repeat(len(columns)),
        units={**sheet.units, VALUE: sheet.units.get(sheet.names[min(columns)], "")},
    )
