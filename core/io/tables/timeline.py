"""The date of each row of a sheet."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from ...data.calendars import DAY, civil_date, day_number
from ...data.dates import CLIMATOLOGY_YEAR, Dates
from ...text import DownscalingError
from ..date_text import month_number, months_spanned, parse_stamp
from .cells import NoTable, distinct
from .names import DATE_PARTS, Role
from .numbers import parse_numbers
from .sheet import Sheet, clean_id
from .stamps import find_calendar, instants, is_real, parse_stamps


class Timeline(NamedTuple):
    """Sorted, distinct dates, and the place of each row among them: -1 for a row with neither date nor value."""

    dates: Dates
    rows: np.ndarray


def read_timeline(sheet: Sheet, has_value: np.ndarray, stations: np.ndarray, modelled: bool = False) -> Timeline:
    """A row that has a value must have a date. A `modelled` table may follow a climate model's calendar."""
    whole = sheet.roles.get(Role.DATE)
    stamps, inverse = _with_times(sheet, *(_from_parts(sheet) if whole is None else _from_column(sheet, whole)))
    needed = np.zeros(len(stamps), bool)
    needed[inverse[has_value]] = True
    good = stamps[:, 0] > 0
    calendar = find_calendar(stamps[good & (needed | modelled)], modelled)
    good &= is_real(stamps, calendar)
    if (needed & ~good).any():
        row = np.flatnonzero((needed & ~good)[inverse] & has_value)[0]
        raise DownscalingError(
            "{name}, row {row}: '{text}' is not a date. Correct it, or set DATE_FIELD or DATE_ORDER.",
            name=sheet.name,
            row=sheet.lines[row],
            text=" ".join(sheet.labels[sheet.codes[row, column]][:40] for column in sheet.date_columns),
        )
    if not good.any():
        raise no_values(sheet)
    given = np.count_nonzero(stamps[good, :3], axis=1)
    timed = _several_a_day(stamps, inverse[good[inverse]], stations[good[inverse]]) if stamps[good, 3].any() else False
    starts, places = np.unique(instants(stamps[good], calendar, timed), return_inverse=True)
    lengths = {12 if given.min() == 1 else 1}
    if whole is not None and given.min() == 2:
        lengths = {months_spanned(text) or 1 for text in sheet.distinct(whole)[0] if parse_stamp(text).year} or lengths
    if len(lengths) > 1 or (given.min() != given.max() and (given.min() == 1 or stamps[good, 2].max() > 1)):
        raise DownscalingError("{name} mixes days, months or years in its dates. Keep one kind.", name=sheet.name)
    if given.min() < 3:
        dates = Dates.of_months(*civil_date(starts // DAY, calendar)[:2], lengths.pop(), calendar)
    else:
        dates = Dates.from_stamps(starts, calendar)
    index = np.full(len(stamps), -1)
    index[good] = places
    return Timeline(dates, index[inverse])


def _several_a_day(stamps: np.ndarray, rows: np.ndarray, stations: np.ndarray) -> bool:
    """Whether stations report more than once a day. Daily readings may have a time too, and each station its own."""
    days = day_number(stamps[:, 0], stamps[:, 1], stamps[:, 2], "all_leap")
    judged = stations % max(1, len(rows) // 100_000) == 0  # in a large table, some of the stations
    rows, stations = rows[judged], stations[judged]
    station_days = (stations + 1) * (1 << 23) + (days - days.min())[rows]
    return len(np.unique(station_days * (1 << 17) + stamps[rows, 3])) > 1.2 * len(np.unique(station_days))


def no_values(sheet: Sheet) -> DownscalingError:
    return NoTable("{name} has no values.", name=sheet.name)


def _from_column(sheet: Sheet, column: int) -> tuple[np.ndarray, np.ndarray]:
    texts, inverse = sheet.distinct(column)
    stamps = parse_stamps(texts, sheet.name, sheet.options.date_order, sheet.work)
    if Role.DAY not in sheet.roles or stamps[:, 2].max() > 1:
        return stamps, inverse
    # The date is that of a month, and the days stand beside it.
    days, which = sheet.distinct(sheet.roles[Role.DAY])
    return _with_field(stamps, inverse, 2, np.array([int(day) if day.isdecimal() else -1 for day in days]), which)


def _with_times(sheet: Sheet, stamps: np.ndarray, inverse: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    for role in () if stamps[:, 3].any() else (Role.HOUR, Role.MINUTE):
        if role in sheet.roles:
            texts, which = sheet.distinct(sheet.roles[role])
            clocks = [text if role is Role.HOUR else f"0:{clean_id(text):0>2}" for text in texts]
            stamps, inverse = _with_field(stamps, inverse, 3, np.array(list(map(_seconds_of, clocks))), which)
    return stamps, inverse


def _with_field(
    stamps: np.ndarray, inverse: np.ndarray, field: int, numbers: np.ndarray, which: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sets each row's day, or adds to its seconds. A negative number makes it no date."""
    pairs, inverse = distinct(inverse.astype(np.int64) * len(numbers) + which, len(stamps) * len(numbers))
    stamps, numbers = stamps[pairs // len(numbers)], numbers[pairs % len(numbers)]
    stamps[:, field] = numbers + stamps[:, field] * (field == 3)
    stamps[numbers < 0] = 0
    return stamps, inverse


def _seconds_of(clock: str) -> int:
    """From 6, 0600, 06:00 or 0600 UTC. Negative for anything else."""
    clock = clean_id(re.sub(r"(?i) ?(UTC|GMT|Z|h|时)$", "", clock))
    if clock.isdigit() and len(clock) <= 4:
        clock = f"{clock}:00" if len(clock) <= 2 else f"{clock[:-2]}:{clock[-2:]}"
    stamp = parse_stamp(f"2000-01-01 {clock}")
    return stamp.second if stamp.year and clock else -1


def _from_parts(sheet: Sheet) -> tuple[np.ndarray, np.ndarray]:
    """From columns of year, month and day. Months without a year are a climatology."""
    limits = {role: DATE_PARTS[role] for role in (Role.YEAR, Role.MONTH, Role.DAY, Role.DAY_OF_YEAR)}
    if Role.DAY in sheet.roles and Role.YEAR not in sheet.roles:
        raise DownscalingError("{name} has days and months but no year. Add a column of years.", name=sheet.name)
    if Role.MONTH not in sheet.roles:
        limits[Role.DAY] = limits[Role.DAY_OF_YEAR]
    elif Role.DAY in sheet.roles:
        del limits[Role.DAY_OF_YEAR]
    key, fair = np.zeros(len(sheet), np.int64), np.ones(len(sheet), bool)
    roles = [role for role in limits if role in sheet.roles]
    for role in roles:
        texts, inverse = sheet.distinct(sheet.roles[role])
        values = parse_numbers([text.rstrip("年月日") for text in texts]).values
        if role is Role.MONTH:
            values = np.where(np.isnan(values), list(map(month_number, texts)), values)
        within = (values >= limits[role][0]) & (values <= limits[role][1]) & (values % 1 == 0)
        fair &= within[inverse]
        key = key * 10_000 + np.where(within, values, 0).astype(np.int64)[inverse]
    keys, inverse = np.unique(np.where(fair, key, 0), return_inverse=True)
    parts = {role: keys // 10_000**place % 10_000 for place, role in enumerate(reversed(roles))}
    stamps = np.zeros((len(keys), 5), np.int64)
    stamps[:, 0] = parts.get(Role.YEAR, CLIMATOLOGY_YEAR)
    stamps[:, 1], stamps[:, 2] = parts.get(Role.MONTH, 0), parts.get(Role.DAY, 0)
    ordinal = parts.get(Role.DAY_OF_YEAR, None if Role.MONTH in parts else parts.get(Role.DAY))
    if ordinal is not None:
        year, stamps[:, 1], stamps[:, 2] = civil_date(day_number(stamps[:, 0], 1, ordinal))
        stamps[year != stamps[:, 0]] = 0
    stamps[keys == 0] = 0
    return stamps, inverse
