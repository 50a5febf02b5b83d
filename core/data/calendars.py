"""Conversion between civil dates and day numbers, in the calendars that climate models use."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

STANDARD = "standard"
JULIAN = "julian"
DAY = 86_400

_MONTH_LENGTHS = {
    "noleap": [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
    "all_leap": [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
    "360_day": [30] * 12,
}
CALENDARS = (STANDARD, JULIAN, *_MONTH_LENGTHS)


def day_number(year: ArrayLike, month: ArrayLike, day: ArrayLike, calendar: str = STANDARD) -> np.ndarray:
    """Days since 1970-01-01 of that calendar. Months and days may overflow: month 13 is the next January."""
    months = (np.asarray(year, np.int64) - 1970) * 12 + np.asarray(month, np.int64) - 1
    if calendar == STANDARD:
        first = months.astype("M8[M]").astype("M8[D]").astype(np.int64)
    else:
        starts = _month_starts(calendar)
        first = months // (len(starts) - 1) * starts[-1] + starts[months % (len(starts) - 1)]
    return first + np.asarray(day, np.int64) - 1


def civil_date(days: ArrayLike, calendar: str = STANDARD) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Year, month and day of day numbers."""
    days = np.asarray(days, np.int64)
    if calendar == STANDARD:
        months = days.astype("M8[D]").astype("M8[M]").astype(np.int64)
    else:
        starts = _month_starts(calendar)
        months = days // starts[-1] * (len(starts) - 1) + np.searchsorted(starts, days % starts[-1], side="right") - 1
    year, month = months // 12 + 1970, months % 12 + 1
    return year, month, days - day_number(year, month, 1, calendar) + 1


def _month_starts(calendar: str) -> np.ndarray:
    """Through one cycle of the calendar, from 1970. The Julian has four years, of which 1972 is the leap year."""
    years = ("noleap", "noleap", "all_leap", "noleap") if calendar == JULIAN else (calendar,)
    return np.cumsum([0, *(length for year in years for length in _MONTH_LENGTHS[year])]).astype(np.int64)
