"""The runs of months over which climates are compared."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.calendars import STANDARD
from ..data.dates import Dates
from ..data.periods import coverage, periods_over
from ..data.stack import Stack
from ..text import DownscalingError, tr

LEAST_OF_MONTH = 0.9  # the share of a month's days that stands for all of it
_MOST_MISSING = 0.1  # of the years: many runs end in 2099, and a winter's December lies in the year before


@dataclass(frozen=True)
class Span:
    """Months are counted from January of the year 0, so that they compare across calendars."""

    first: int
    last: int

    @classmethod
    def between(cls, start: str, end: str) -> Span:
        """From the first month of `start` through the last of `end`, each a year, a month or a day."""
        opening, closing = Dates.from_iso([start]), Dates.from_iso([end])
        last = month_numbers(closing)[0] + (11 if end.strip().isdigit() else 0)
        span = cls(int(month_numbers(opening)[0]), int(last))
        if span.last < span.first:
            raise DownscalingError("The period from {start} to {end} ends before it starts.", start=start, end=end)
        return span

    @classmethod
    def over(cls, months: np.ndarray) -> Span:
        return cls(int(months.min()), int(months.max()))

    @property
    def months(self) -> np.ndarray:
        return np.arange(self.first, self.last + 1)

    @property
    def years(self) -> float:
        return (self.last - self.first + 1) / 12

    @property
    def labels(self) -> tuple[str, str]:
        first, last = as_dates(np.array([self.first, self.last])).labels
        return (first[:4], last[:4]) if (self.first % 12, self.last % 12) == (0, 11) else (first, last)

    def __str__(self) -> str:
        return tr("{first} to {last}", first=self.labels[0], last=self.labels[1])

    def missing_years(self, months: np.ndarray, calendar_months: np.ndarray) -> int:
        """The most that `months` lack of any of these calendar months, which count from 0."""
        lacking = np.setdiff1d(self.months, months)
        return int(np.bincount(lacking % 12, minlength=12)[calendar_months].max(initial=0))

    def is_covered_by(self, months: np.ndarray, calendar_months: np.ndarray) -> bool:
        allowed = max(_MOST_MISSING * np.ceil(self.years), self.years > 4)
        return bool(len(calendar_months)) and self.missing_years(months, calendar_months) <= allowed


def month_numbers(dates: Dates) -> np.ndarray:
    return dates.year * 12 + dates.month - 1


def as_dates(months: np.ndarray, calendar: str = STANDARD) -> Dates:
    return Dates.of_months(months // 12, months % 12 + 1, calendar=calendar)


def months_of(stack: Stack) -> np.ndarray:
    """Those that a stack covers. It has none if it is undated, or its steps are longer."""
    if stack.dates is None:
        return np.empty(0, int)
    months = periods_over(stack.dates, "month")
    if stack.dates.is_longer_than(months):
        return np.empty(0, int)
    return month_numbers(months)[coverage(months, stack.dates) >= LEAST_OF_MONTH]
