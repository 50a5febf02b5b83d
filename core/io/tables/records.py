"""What series and predictor tables share: the rows' stations, the columns of values, and one value a cell."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Callable

import numpy as np

from ...text import DownscalingError, listing
from .cells import NoTable, check_size
from .names import Role
from .sheet import Block, Sheet, clean_id


def group_rows(sheet: Sheet, column: int) -> tuple[tuple[str, ...], np.ndarray]:
    """The distinct ids in the order they first occur, and each row's place among them: -1 if it has none."""
    texts, inverse = sheet.distinct(column)
    first = np.empty(len(texts), np.int64)
    first[inverse[::-1]] = np.arange(len(inverse))[::-1]
    spellings = _one_spelling(sheet, list(map(clean_id, texts)), inverse)
    places: dict[str, int] = {}
    index = np.full(len(texts), -1)
    for text in np.argsort(first).tolist():
        if spellings[text]:
            index[text] = places.setdefault(spellings[text], len(places))
    return tuple(places), index[inverse]


def _one_spelling(sheet: Sheet, ids: list[str], inverse: np.ndarray) -> list[str]:
    """`CANTA` and `Canta.` are one station, unless they have a date in common. The commoner spelling stays."""
    groups = defaultdict(list)
    for place, text in enumerate(ids):
        groups[unicodedata.normalize("NFKC", text).casefold().rstrip(".")].append(place)
    doubtful = [group for group in groups.values() if len({ids[place] for place in group}) > 1]
    dated = sheet.date_columns if doubtful else []
    for group in doubtful if dated else ():
        dates = [np.unique(sheet.codes[inverse == place][:, dated], axis=0) for place in group]
        if len(np.unique(np.concatenate(dates), axis=0)) == sum(map(len, dates)):
            usual = ids[group[int(np.argmax(list(map(len, dates))))]]
            spelt = listing(ids[place] for place in group)
            sheet.work.warn("In {name}, {spellings} are all read as {id}.", name=sheet.name, spellings=spelt, id=usual)
            for place in group:
                ids[place] = usual
    return ids


def read_stations(sheet: Sheet, has_value: np.ndarray) -> tuple[tuple[str, ...] | None, np.ndarray]:
    """The ids, None without a column for them, and each row's place among them."""
    column = sheet.roles.get(Role.STATION)
    if column is None:
        return None, np.zeros(len(sheet), int)
    ids, index = group_rows(sheet, column)
    for row in np.flatnonzero((index < 0) & has_value)[:1]:
        raise DownscalingError(
            "{name}, row {row}, has a value but no station in column {column}.",
            name=sheet.name,
            row=sheet.lines[row],
            column=sheet.names[column],
        )
    return ids, index


def value_block(sheet: Sheet) -> Block:
    """The numeric columns that are neither keys, positions nor flags."""
    block = sheet.parse(sheet.values)
    numeric = block.is_numeric()
    if not numeric.any():
        if any(re.search(r"\d", text) for column in block.columns for text in sheet.sample(column)):
            block.strict()
        raise NoTable(
            "{name} has no column of values. Its columns are {columns}.",
            name=sheet.name,
            columns=listing(sheet.names, 20),
        )
    return block.keep(numeric)


def note_reading(block: Block, should_read_all: bool) -> None:
    """Say what the columns were taken for, and what was done to the values that are read."""
    sheet = block.sheet
    keys = listing((sheet.names[column] for column in sorted(set(sheet.roles.values()))), 20)
    sheet.work.info("{name}: the values are described by the columns {columns}.", name=sheet.name, columns=keys)
    unread = sorted(set(range(len(sheet.names))) - {*sheet.roles.values(), *block.columns})
    if names := [sheet.names[column] or column + 1 for column in unread if column or sheet.names[0]]:
        columns = listing(names, 20)
        if should_read_all and any(column in sheet.values or not sheet.names[column] for column in unread if column):
            sheet.work.warn("{name}: these columns are not read: {columns}.", name=sheet.name, columns=columns)
        else:
            sheet.work.info("{name}: these columns are not read: {columns}.", name=sheet.name, columns=columns)
    for heading, edit in sheet.edits:
        if heading in block.headings or heading not in sheet.names:
            sheet.work.changed("{name}, column {column}: {change}.", name=sheet.name, column=heading, change=edit)


def check_distinct(sheet: Sheet, names: Sequence[str]) -> None:
    repeated = [name for name, times in Counter(names).items() if times > 1]
    if repeated:
        raise DownscalingError(
            "{name} has several columns named {columns}. Rename or remove them.",
            name=sheet.name,
            columns=listing(repeated),
        )


def pivot(name: str, values: np.ndarray, slots: np.ndarray, size: int, describe: Callable[[int], str]) -> np.ndarray:
    """Put row `i` of `values` at `slots[i]`, unless that is negative. Rows may share a slot if they do not disagree."""
    check_size(name, size * values.shape[1])
    if slots.min(initial=0) < 0:
        values, slots = values[slots >= 0], slots[slots >= 0]
    table = np.full((size, values.shape[1]), np.nan, values.dtype)
    table[slots] = values
    taken = np.zeros(size, bool)
    taken[slots] = True
    if np.count_nonzero(taken) == len(slots):
        return table
    rows, columns = np.nonzero(~np.isnan(values))
    table[slots[rows], columns] = values[rows, columns]
    clashes = np.flatnonzero(table[slots[rows], columns] != values[rows, columns])
    if clashes.size:
        row, column = rows[clashes[0]], columns[clashes[0]]
        raise DownscalingError(
            "{name} has different values for {where} (such as {one:g} and {other:g}). Keep one row for each, "
            "or set ID_FIELD or DATE_FIELD if another column tells them apart.",
            name=name,
            where=listing(map(describe, np.unique(slots[rows[clashes]]).tolist()), 4),
            one=values[row, column],
            other=table[slots[row], column],
        )
    return table
