"""Finds the table among titles, notes, units, totals and empty rows."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from ...data.units import is_unit
from ...text import DownscalingError
from ...work import Work
from ..date_text import month_number, parse_stamp
from .cells import EMPTY, Cells, NoTable
from .names import DESCRIPTIVE, KEYS, Role, fold, role_of
from .options import Options
from .sheet import Sheet
from .text_files import SPACES, unclosed_quote

_SEARCHED_ROWS, _SEARCHED_COLUMNS = 200, 60
_NUMERIC = re.compile(r"[-+−(]?[.,]?\d")
_SUMMARY = re.compile(
    r"(grand|sub)?totals?|sum(me|a)?|mean|average|avg|min(imum)?|max(imum)?|count|gesamt|promedio|media|合计|总计|平均"
)


def find_table(cells: Cells, options: Options, work: Work) -> Sheet:
    filled = np.flatnonzero(_any_in_row(cells.codes))
    if not filled.size:
        raise NoTable("{name} is empty.", name=cells.name)
    top = _header_row(cells, filled[:_SEARCHED_ROWS], options)
    names = cells.row(top)
    if cells.separator == SPACES and names[0] == "#":
        names = [*names[1:], ""]
    names[0] = names[0].lstrip("# ")
    above = tuple(tuple(cells.row(row)) for row in filled[filled < top])
    rows = filled[filled > top]
    if not rows.size:
        raise NoTable("{name} has a header but no rows.", name=cells.name)
    codes = cells.codes[top + 1 :] if rows.size == len(cells.codes) - top - 1 else cells.codes[rows]
    sheet = Sheet(cells.name, tuple(names), cells.labels, codes, rows + 1, options, work, cells.separator, above)
    if cells.separator and any(cell.count("\n") > 1 and cells.separator in cell for cell in cells.row(rows[-1])):
        raise unclosed_quote(cells.name)
    return _tidy(_check_widths(_without_notes(_lift_units(_lift_positions(sheet)))))


def _without_notes(sheet: Sheet) -> Sheet:
    """Without rows of one lone word, and the sentences under the table."""
    width = sum(map(bool, sheet.names))
    if width < 2:
        return sheet
    kept = np.ones(len(sheet), bool)
    sparse = np.flatnonzero((sheet.codes[:, 0] == EMPTY) | (sheet.codes[:, 1] == EMPTY))
    lone = sparse[np.count_nonzero(sheet.codes[sparse], axis=1) == 1]
    kept[lone] = [bool(_NUMERIC.match(sheet.labels[code])) for code in sheet.codes[lone].max(axis=1).tolist()]
    for row in range(len(sheet) - 1, 0, -1):
        cells = [sheet.labels[code] for code in sheet.codes[row].tolist() if code]
        # Spaces cut a sentence into many cells, and some of them may be numbers.
        if len(cells) == width or any(map(_NUMERIC.match, cells[:2] if sheet.separator == SPACES else cells)):
            break
        kept[row] = False
    return sheet.take(kept) if kept.any() else sheet


def _tidy(sheet: Sheet) -> Sheet:
    """Without empty nameless columns, repeated headers, comments and totals."""
    kept = [index for index, name in enumerate(sheet.names) if name or sheet.codes[:, index].any()]
    if len(kept) < len(sheet.names):
        sheet = replace(sheet, names=tuple(sheet.names[index] for index in kept), codes=sheet.codes[:, kept])
    skipped = np.zeros(len(sheet), bool)
    for column in {index for role, index in sheet.roles.items() if role in KEYS} or {0}:
        texts, inverse = sheet.distinct(column)
        wordy = [(index, text) for index, text in enumerate(texts) if not text[:1].isdigit()]
        repeated = [index for index, text in wordy if text and text == sheet.names[column]]
        comments = [index for index, text in wordy if column == 0 and re.match(r"#(?![\dNVRD])", text)]
        summaries = [index for index, text in wordy if _SUMMARY.fullmatch(fold(text))]
        if repeated:
            _check_repeated(sheet.take(np.isin(inverse, repeated)))
        if repeated or comments:
            skipped |= np.isin(inverse, repeated + comments)
        if summaries:
            skipped |= _totals(sheet, np.isin(inverse, summaries))
    if skipped.all():
        raise NoTable("{name} has a header but no rows.", name=sheet.name)
    return sheet.take(~skipped)


def _check_repeated(headers: Sheet) -> None:
    for line, row in zip(headers.lines, headers.codes.tolist()):
        cells = [headers.labels[code] for code in row]
        if any(cell and cell != name for cell, name in zip(cells[1:], headers.names[1:]) if name):
            raise DownscalingError(
                "{name}, row {row}, starts a second table with other columns. Save each table as a file of its own.",
                name=headers.name,
                row=line,
            )


def _totals(sheet: Sheet, labelled: np.ndarray) -> np.ndarray:
    """Of rows labelled like a total, those that are not a station called Max: it would have a date or a position."""
    for role in (Role.DATE, Role.YEAR, Role.LATITUDE, Role.Y):
        column = sheet.find(role)
        if column is not None:
            texts = sheet.take(labelled).texts(column)
            labelled[labelled.copy()] = [not re.search(r"\d", text) for text in texts]
            break
    last = len(sheet) - 1
    labelled[last] |= len(sheet) > 1 and any(fold(sheet.labels[code]) == "total" for code in sheet.codes[last, :3])
    if labelled.any():
        sheet.work.info("{name}: rows of totals or means were left out.", name=sheet.name)
    return labelled


def _any_in_row(codes: np.ndarray) -> np.ndarray:
    if not codes.size:
        return np.zeros(len(codes), bool)
    filled = codes[:, 0] != EMPTY
    filled[~filled] = codes[~filled].any(axis=1)
    return filled


def _header_row(cells: Cells, rows: np.ndarray, options: Options) -> int:
    """The row with most of the usual column names, or else the last row of words above the numbers."""
    counts = (cells.codes[rows] != EMPTY).sum(axis=1)
    columns = np.flatnonzero(cells.codes[rows].any(axis=0))[:_SEARCHED_COLUMNS]
    texts = [[cells.labels[code] for code in row] for row in cells.codes[np.ix_(rows, columns)].tolist()]
    digits = np.array([sum(bool(_NUMERIC.match(cell)) for cell in row) for row in texts])
    usual = np.median(counts[digits > 0]) if digits.any() else counts.max()
    wide = counts >= max(min(2, counts.max()), 0.6 * usual)
    given = {fold(name) for field in (options.id_field, options.date_field) for name in field.split(",") if name}

    def score(row: list[str]) -> float:
        roles = {role_of(cell)[0] for cell in row if cell[:1] and not cell[0].isdigit()} - {None}
        named = len(given & set(map(fold, row))) if given else 0
        prose = cells.separator == SPACES and any(cell.endswith((":", ".", ",")) for cell in row)
        months = sum(bool(month_number(cell)) for cell in row if cell.isalpha()) >= 12
        # A row of data may hold a word such as Basin.
        keys = len(roles.intersection(KEYS)) - 0.25 * any(re.match(r"-?\d+[-.,/]\d", cell) for cell in row)
        return (keys + min(0.9, 0.4 * (len(roles) - keys)) + 2 * named + months) * (0.1 if prose else 1)

    last_numbers = np.flatnonzero(digits).max(initial=0)
    scores = np.array([score(row) if fits else 0.0 for row, fits in zip(texts, wide)])
    scores = np.where(np.arange(len(rows)) < max(int(last_numbers), 1), scores, scores / 2)
    best = np.flatnonzero(scores == scores.max())
    if scores.max() >= 0.7:
        # Lines such as "Station, Freiburg" come before the header, and in joined files more headers come after it.
        return int(rows[next(i for i in best if texts[i] == texts[best[-1]] or _heads_dates(texts[i : i + 2]))])
    first = int(wide.argmax())
    lead = next(filter(None, texts[first]), "")
    if texts[first][0] and parse_stamp(lead).year and cells.separator != SPACES:
        raise DownscalingError("{name} has no header. Add a first row that names the columns.", name=cells.name)
    while first + 1 < len(rows) and not digits[first : first + 2].any() and counts[first + 1] > counts[first]:
        first += 1
    return int(rows[first])


def _heads_dates(rows: list[list[str]]) -> bool:
    return any(role_of(heading)[0] in (Role.DATE, Role.YEAR) and parse_stamp(cell).year for heading, cell in zip(*rows))


def _lift_positions(sheet: Sheet) -> Sheet:
    """A wide table may give its stations' positions in rows under the header. They join the lines above it."""
    rows = (tuple(sheet.labels[code] for code in row) for row in sheet.codes[:-1][:6].tolist())
    lifted = tuple(takewhile(lambda row: role_of(row[0])[0] in DESCRIPTIVE, rows))
    roles, below = {role_of(row[0])[0] for row in lifted}, sheet.labels[sheet.codes[len(lifted), 0]]
    if len(roles - {Role.NAME}) < 2 or len(roles) < len(lifted) or not parse_stamp(below).year:
        return sheet
    lone = (("station", sheet.names[1]),) if len(sheet.names) == 2 else ()
    return replace(
        sheet.take(np.arange(len(lifted), len(sheet))),
        names=("date", *sheet.names[1:]),
        above=sheet.above + lifted + lone,
    )


def _lift_units(sheet: Sheet) -> Sheet:
    """Take a row of units from under the header."""
    cells = [sheet.labels[code] for code in sheet.codes[0].tolist()]
    units = [cell.strip("()[] ") for cell in cells]
    has_numbers = any(_NUMERIC.match(unit) and not is_unit(unit) for unit in units)
    has_units = any(is_unit(unit) or unit in ("m", "°", "deg", "degrees") for unit in units)
    if has_numbers or not has_units or len(sheet) < 2:
        return sheet
    stated = {name: unit for name, unit in zip(sheet.names, units) if unit.strip("-")}
    return replace(sheet, codes=sheet.codes[1:], lines=sheet.lines[1:], units=stated)


def _check_widths(sheet: Sheet) -> Sheet:
    """Refuse rows that run past the header, as an unquoted comma in a name or a number makes them."""
    width = max((index + 1 for index, name in enumerate(sheet.names) if name), default=0)
    beyond = sheet.codes[:, width:]
    if not sheet.separator or not beyond.any() or not sheet.roles:
        return sheet
    texts, inverse = sheet.distinct(range(width, len(sheet.names)))
    numeric = np.array([bool(re.fullmatch(r"[-+]?[\d.,]+", text)) for text in texts])
    counts_rows = [sheet.labels[code] for code in sheet.codes[:3, 0]] == ["1", "2", "3"]
    if counts_rows and sheet.separator != "," and beyond[:, 0].all() and not beyond[:, 1:].any():
        # R gives its row numbers no heading.
        return replace(sheet, names=("", *sheet.names[:-1]))
    for row in np.flatnonzero(numeric[inverse].any(axis=1))[:1]:
        raise DownscalingError(
            "{name}, row {row}, has more cells than the header. Name every column, and put quotation marks around "
            "cells that hold the separator.",
            name=sheet.name,
            row=sheet.lines[row],
        )
    return sheet
