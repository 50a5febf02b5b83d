"""What a model's errors on unseen days give: prediction intervals, and the variance that regression leaves out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.dates import Dates
from .climatology import season_around

_RAIN_CLASSES = 8
_LEAST_IN_CLASS = 60


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The calibration days, each as observed and as predicted by a model that did not see it."""

    dates: Dates
    observed: np.ndarray
    predicted: np.ndarray


def interval(held_out: HeldOut, predicted: np.ndarray, months: np.ndarray, level: float) -> np.ndarray:
    """Lower and upper ends as (2, date), from the quantiles of the errors in the same season."""
    ends, residuals = np.full((2, len(predicted)), np.nan), held_out.observed - held_out.predicted
    for month in np.unique(held_out.dates.month):
        sample = residuals[season_around(month, held_out.dates.month)]
        # Weibull's positions keep the coverage in a small sample.
        ranks = np.arange(1, len(sample) + 1) / (len(sample) + 1)
        offsets = np.interp([(1 - level) / 2, (1 + level) / 2], ranks, np.sort(sample))
        ends[:, months == month] = predicted[months == month] + offsets[:, None]
    return ends


def rain_interval(held_out: HeldOut, predicted: np.ndarray, months: np.ndarray, level: float) -> np.ndarray:
    """From what fell on days of the same season with a like prediction."""
    ends = np.full((2, len(predicted)), np.nan)
    for month in np.unique(held_out.dates.month):
        season = season_around(month, held_out.dates.month)
        estimates, fell = held_out.predicted[season], held_out.observed[season]
        wet = np.sort(estimates[estimates > 0])
        count = min(_RAIN_CLASSES, len(wet) // _LEAST_IN_CLASS)
        # Predicted dry is a class of its own. Each class starts at one of its members, so none is empty.
        starts = np.unique([estimates.min(), *(wet[len(wet) * part // count] for part in range(count))])
        days = np.flatnonzero((months == month) & np.isfinite(predicted))
        past, now = (np.searchsorted(starts[1:], values, side="right") for values in (estimates, predicted[days]))
        for group in range(len(starts)):
            sample = fell[past == group]
            # Nothing falls below zero, so where dry days are common the upper end takes the whole risk.
            below = (1 - level) / 2 if np.mean(sample == 0) < (1 - level) / 2 else 0.0
            ends[:, days[now == group]] = np.array([[np.quantile(sample, below)], [np.quantile(sample, below + level)]])
    return np.array([np.minimum(ends[0], predicted), np.maximum(ends[1], predicted)])


def lost_variance(
    held_out: HeldOut, simulated: np.ndarray, dates: Dates, target: Dates, years: np.ndarray
) -> np.ndarray:
    """Noise on the `target` dates that gives `simulated`, a run over the past `dates`, the observed variance.

    Each target year borrows the errors of a real one, drawn from `years`, so they keep their persistence and,
    with the same `years` at every station, their pattern in space.
    """
    noise, residuals = np.zeros(len(target)), held_out.observed - held_out.predicted
    for month in np.intersect1d(held_out.dates.month, target.month):
        past, days = held_out.dates.month == month, target.month == month
        pool, run = residuals[past], simulated[(dates.month == month) & np.isfinite(simulated)]
        starts = np.flatnonzero(np.diff(held_out.dates.year[past], prepend=-1))
        own_years = held_out.dates.year[past][starts]
        wanted = years[(target.year[days] - target.year[0]) % len(years)]
        donor = np.where(np.isin(wanted, own_years), np.searchsorted(own_years, wanted), wanted % len(starts))
        drawn = pool[(starts[donor] + target.day[days] - 1) % len(pool)]
        # Scaled so that var(noise) = var(observed) − var(simulated).
        lacking = max(held_out.observed[past].var() - (run.var() if run.size else 0), 0)
        # With no mean of its own, the noise leaves the projected change as it is.
        noise[days] = (drawn - drawn.mean()) * np.sqrt(lacking / (drawn.var() or 1))
    return noise
