"""What the hybrid method sees: today's weather, the days around it, the past month and the season."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..data.calendars import DAY
from ..data.dates import Dates
from .columns import is_temperature
from .hybrid import Warming
from .selection import Selection
from .weather import Weather

_MEMORY_DAYS = 30
# Smaller columns are penalised more by the ridge, so today's weather gets the first claim on what they share.
_CONTEXT_WEIGHT = 0.5
_HARMONICS = 4


@dataclass(frozen=True, eq=False)
class HybridFeatures:
    """The first `tree_width` columns are for the trees as well as for the ridge."""

    selection: Selection

    @property
    def tree_width(self) -> int:
        plain = self.selection.plain
        return len(plain) + _HARMONICS + 2 * int(plain.sum())

    def __call__(self, weather: Weather) -> np.ndarray:
        today, plain, dates = self.selection(weather).astype(np.float32), self.selection.plain, weather.dates
        known = np.isfinite(today).all(axis=1)
        joined = (dates.end[:-1] == dates.start[1:]) & known[:-1] & known[1:]
        step = np.where(joined[:, None], np.diff(today, axis=0), 0)
        still = np.zeros_like(today[:1])
        since_before, until_after = np.concatenate([still, step]), np.concatenate([step, still])
        angle = (2 * np.pi * dates.year_fraction[:, None]).astype(np.float32)
        sine, cosine = np.sin(angle), np.cos(angle)
        context = [
            since_before[:, plain],
            until_after[:, plain],
            since_before[:, ~plain],
            until_after[:, ~plain],
            _recent_mean(today[:, plain], known, dates) - today[:, plain],
            today * sine,
            today * cosine,
        ]
        season = [sine, cosine, np.sin(2 * angle), np.cos(2 * angle)]
        return np.hstack([today, *season, *(_CONTEXT_WEIGHT * part for part in context)])

    def warming(self, weather: Weather, rows: np.ndarray, y: np.ndarray) -> Warming | None:
        """None unless a predictor is a temperature in degrees of the same size as those of `y`."""
        columns = self.selection.columns
        weather = weather.only(columns)
        warms = np.array([is_temperature(column) for column in columns])
        ratios = weather.values[rows][:, warms].std(axis=0) / (y.std() or 1)
        if not ratios.size or not 0.65 < ratios.max() < 1.6:
            return None
        # The shift depends on the season alone, so the first few years stand for all.
        span = slice(rows[0], rows[:1461][-1] + 1)
        now = Weather(weather.dates[span], columns, weather.values[span].astype(float))
        direction = np.nanmean(self(replace(now, values=now.values + warms)) - self(now), axis=0, dtype=float)
        today = len(self.selection.plain)
        temperatures, season = np.flatnonzero(direction[:today]).tolist(), list(range(today, today + _HARMONICS))
        months = (12 * weather.dates.year + weather.dates.month)[rows]
        return Warming(direction, temperatures, season, list(range(self.tree_width)), months)


def _recent_mean(values: np.ndarray, known: np.ndarray, dates: Dates) -> np.ndarray:
    """Over the month up to each date. It stands in for the soil, the snow and the sea, which remember."""
    first = np.searchsorted(dates.start, dates.start - _MEMORY_DAYS * DAY, side="right")
    counted = np.column_stack([np.where(known[:, None], values, 0), known])
    totals = np.cumsum(np.concatenate([np.zeros_like(counted[:1]), counted]), axis=0, dtype=float)
    sums = totals[1:] - totals[first]
    return (sums[:, :-1] / np.maximum(sums[:, -1:], 1)).astype(np.float32)
