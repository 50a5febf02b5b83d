"""Seasons, and the months whose indices predict them."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from ..data.calendars import STANDARD
from ..data.dates import Dates
from ..text import DownscalingError

_NAMES = "january february march april may june july august september october november december"
_USUAL_PREDICTOR_MONTHS = 3
_INITIALS = "jfmamjjasond" * 2


def parse_months(text: str, parameter: str) -> tuple[int, ...]:
    """`12,1,2`, `12-2`, `Dec-Feb` and `DJF` are the same months."""
    months: list[int] = []
    for part in re.split(r"[,;，、\s]+", re.sub(r"\s*[-–]\s*", "-", text.lower().strip(" ,;[]"))):
        ends = [_month(word) for word in part.split("-")]
        if len(part) > 1 and part in _INITIALS:
            ends = [_INITIALS.index(part) + 1, _INITIALS.index(part) + len(part)]
        if not all(ends) or len(ends) > 2:
            raise DownscalingError(
                "{name} cannot be '{text}'. Give months from 1 to 12, such as 6,7,8 or 12,1,2.",
                name=parameter,
                text=text,
            )
        months += [(ends[0] - 1 + step) % 12 + 1 for step in range((ends[-1] - ends[0]) % 12 + 1)]
    return tuple(dict.fromkeys(months))


def _month(word: str) -> int:
    """0 for a word that is no month."""
    names = enumerate(_NAMES.split(), 1)
    return next((n for n, name in names if word.lstrip("0") == str(n) or (len(word) > 2 and name.startswith(word))), 0)


@dataclass(frozen=True)
class Season:
    """Consecutive months. A season that crosses the new year belongs to the year in which it ends."""

    first: int
    length: int

    @classmethod
    def parse(cls, text: str) -> Season:
        months = parse_months(text, "SEASON")
        firsts = [month for month in months if (month - 2) % 12 + 1 not in months] or [months[0]]
        if len(firsts) > 1:
            raise DownscalingError("The months of SEASON must follow one another, and {text} do not.", text=text)
        return cls(firsts[0], len(months))

    @property
    def start(self) -> int:
        """The first month, counted from January of the season's year as 0."""
        return self.first - 1 - (12 if self.first + self.length > 13 else 0)

    @property
    def offsets(self) -> np.ndarray:
        """Every month, counted as `start` is."""
        return self.start + np.arange(self.length)

    def periods(self, years: np.ndarray, calendar: str = STANDARD) -> Dates:
        return Dates.of_months(years + self.start // 12, self.first, self.length, calendar)

    def last_year_by(self, date: str) -> int | None:
        """The last season whose final month starts by a year, month or day in ISO form. None for no date."""
        if not date:
            return None
        year = int(Dates.from_iso([date]).year[0])
        return year if Dates.of_months(year, self.offsets[-1] + 1).between("", date)[0] else year - 1

    def predictor_offsets(self, months: tuple[int, ...], year_before: bool = False) -> np.ndarray:
        """The last of each of `months` before the season. Its own months stay its own, unless `year_before`.

        Without any, they are the three months before it.
        """
        if not months:
            return self.start - np.arange(_USUAL_PREDICTOR_MONTHS, 0, -1)
        ahead = (np.array(months) - self.first) % 12
        return np.sort(self.start + ahead - 12 * (year_before | (ahead >= self.length)))


def month_labels(year: int, offsets: np.ndarray) -> str:
    """For messages: `2019-12, 2020-01, 2020-02`."""
    return ", ".join(f"{year + offset // 12}-{offset % 12 + 1:02d}" for offset in offsets.tolist())
