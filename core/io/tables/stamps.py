"""A table's column of dates: their order, their calendar and their instants."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ...data.calendars import DAY, STANDARD, civil_date, day_number
from ...text import DownscalingError
from ...work import Work
from ..date_text import EITHER_ORDER, SERIAL, SHORT_YEAR, Stamp, day_is_first, parse_stamp

_AT_ONCE = 256
_ISO_LINES = re.compile(r"(?:[1-9]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?Z?)?\n)+")
_COMPACT_LINES = re.compile(r"(?:(?:1[7-9]|2[0-3])\d{6}\n)+")


def parse_stamps(texts: Sequence[str], name: str, order: str, work: Work) -> np.ndarray:
    """Year, month, day, second and offset of each text. All decide together which of day and month is first."""
    stamps = np.zeros((len(texts), len(Stamp._fields)), np.int64)
    for start in range(0, len(texts), _AT_ONCE):
        stamps[start : start + _AT_ONCE] = _parse_batch(texts[start : start + _AT_ONCE], order)
    if not order and (stamps[:, -1] & SHORT_YEAR).any():
        shares = {each: _regular_share(_parse_batch(texts, each)) for each in ("dmy", "mdy", "ymd")}
        if max(shares, key=shares.__getitem__) == "ymd":
            raise DownscalingError(
                "In {name}, dates such as {text} seem to have the year first. Set DATE_ORDER to ymd, dmy or mdy.",
                name=name,
                text=max(texts, key=len),
            )
    either = np.flatnonzero(stamps[:, -1] & EITHER_ORDER)
    day_first = (
        day_is_first(stamps[either, :3], [texts[index] for index in either.tolist()], name) if either.size else True
    )
    if day_first is None:
        raise DownscalingError(
            "In {name}, {text} could have the day or the month first. Set DATE_ORDER to dmy or mdy.",
            name=name,
            text=texts[either[(stamps[either, 1] != stamps[either, 2]).argmax()]],
        )
    if not day_first:
        stamps[either, 1:3] = stamps[either, 2:0:-1]
    for index in np.flatnonzero(stamps[:, -1] & (SHORT_YEAR | SERIAL))[:1]:
        work.warn(
            "{name} does not write its dates in full. '{text}' was read as {date}.",
            name=name,
            text=texts[index],
            date="-".join(f"{field:02d}" for field in stamps[index, :3] if field),
        )
    return stamps[:, :-1]


def _regular_share(stamps: np.ndarray) -> float:
    """Of the dates that come a day or a month after the one before."""
    gaps = np.diff(np.unique(day_number(*stamps[stamps[:, 0] > 0, :3].T)))
    return max(np.sum(gaps == 1), np.sum((gaps >= 28) & (gaps <= 31))) / len(stamps)


def _parse_batch(texts: Sequence[str], order: str) -> np.ndarray:
    """numpy reads ISO dates many times faster, if all are of the standard calendar."""
    lines = "\n".join(texts) + "\n"
    if _COMPACT_LINES.fullmatch(lines):
        return _parse_batch([f"{text[:4]}-{text[4:6]}-{text[6:]}" for text in texts], order)
    if _ISO_LINES.fullmatch(lines):
        with suppress(ValueError):
            days, seconds = np.divmod(np.array([text.rstrip("Z") for text in texts], "M8[s]").astype(np.int64), DAY)
            return np.column_stack([*civil_date(days), seconds, 0 * days, 0 * days])
    return np.array([parse_stamp(text, order) for text in texts])


def find_calendar(stamps: np.ndarray, modelled: bool) -> str:
    """The calendar that these dates prove. Only a model's table is taken to have no leap days."""
    year, month, day = stamps[:, :3].T
    impossible = ~is_real(stamps, STANDARD)
    if impossible.any():
        # One slip of the pen proves nothing.
        if day.max() == 30 and (modelled or np.any((month == 1) & (day == 30))):
            return "360_day"
        return "all_leap" if modelled and is_real(stamps, "all_leap").all() else STANDARD
    if modelled and not np.any((month == 2) & (day == 29)):
        days = day_number(year, month, day)
        skipped = (month == 2) & (day == 28) & (day_number(year, 3, 1) - days == 2) & np.isin(days + 2, days)
        return "noleap" if skipped.any() else STANDARD
    return STANDARD


def is_real(stamps: np.ndarray, calendar: str) -> np.ndarray:
    year, month, day = stamps[:, :3].T
    return day_number(year, month, day, calendar) < day_number(year, month + 1, 1, calendar)


def instants(stamps: np.ndarray, calendar: str, timed: bool) -> np.ndarray:
    """Seconds since 1970. `timed` readings go to UTC; a daily value keeps its local date."""
    year, month, day, second, offset = stamps.T
    midnight = day_number(year, np.maximum(month, 1), np.maximum(day, 1), calendar) * DAY
    return midnight + second - offset if timed else midnight
