"""Whether a change between two periods stands out from the variation between their years.

Whole years are left out in turn (the jackknife), so the persistence of days and months within a year needs no model.
Years that resemble their neighbours count for fewer: n (1 − r) / (1 + r), with r their lag-one correlation.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from ..data.align import dates_of
from ..data.dates import Dates
from ..data.stations import Series
from ..data.variables import Variable
from ..scores.ratios import known_mean, ratio

LEVEL = 0.95
_LEAST_YEARS = 5
_MOST_CORRELATION = 0.9
_MEDIAN_VARIANCE = np.pi / 2  # over that of a mean


@dataclass(frozen=True, eq=False)
class Estimate:
    """A change at each station, and last of their mean: a difference, or for rain the logarithm of a ratio."""

    variable: Variable
    centre: np.ndarray
    variance: np.ndarray  # NaN with too few years
    freedom: np.ndarray  # its degrees of freedom

    @property
    def interval(self) -> np.ndarray:
        """The two ends, in the unit of the change."""
        ends = self.centre + np.array([[-1], [1]]) * stdtrit(self.freedom, (1 + LEVEL) / 2) * np.sqrt(self.variance)
        return 100 * np.expm1(np.minimum(ends, 50)) if self.variable.is_amount else ends

    @property
    def is_significant(self) -> np.ndarray:
        """By Benjamini and Hochberg's rule (Wilks, 2016), or one station in twenty would seem to change by chance."""
        chance = 2 * stdtr(self.freedom, -np.abs(self.centre) / np.sqrt(np.maximum(self.variance, 1e-20)))
        ordered = np.sort(chance[np.isfinite(chance)])
        passed = ordered[ordered <= (1 - LEVEL) * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)]
        return chance <= passed.max(initial=-1)


def estimate_change(past: Series, future: Series, months: np.ndarray, variable: Variable) -> Estimate:
    """Of the mean over `months`, a mask as (month, station)."""
    centres, variances, freedoms = np.stack([_mean_and_error(run, months, variable) for run in (past, future)], axis=1)
    return Estimate(variable, centres[1] - centres[0], variances.sum(axis=0), _joint_freedom(variances, freedoms))


def median_of(estimates: Sequence[Estimate]) -> Estimate:
    """Of models, whose years vary independently."""
    centres, variances, freedoms = np.stack([(each.centre, each.variance, each.freedom) for each in estimates], axis=1)
    variance = variances.mean(axis=0) / len(estimates) * (_MEDIAN_VARIANCE if len(estimates) > 2 else 1)
    return Estimate(estimates[0].variable, np.median(centres, axis=0), variance, _joint_freedom(variances, freedoms))


def climate_years(dates: Dates) -> np.ndarray:
    """Each date's year, counted so that a record of winters has whole ones."""
    return dates.year - (dates.month < in_season_order(dates.month)[0])


def in_season_order(months: np.ndarray) -> np.ndarray:
    """The distinct months, from the one after the longest gap."""
    months = np.unique(months)
    return np.roll(months, -int(np.argmax(np.diff(months, prepend=months[-1:] - 12))))


def _mean_and_error(run: Series, months: np.ndarray, variable: Variable) -> np.ndarray:
    dates, known = dates_of(run), np.isfinite(run.values)
    years = climate_years(dates)
    cells = (years - years[0]) * 12 + dates.month - 1
    starts = np.flatnonzero(np.diff(cells, prepend=-1))
    totals, counts = np.zeros((2, (np.ptp(years) + 1) * 12, len(run.ids)))
    totals[cells[starts]] = np.add.reduceat(np.where(known, run.values, 0), starts, dtype=float)
    counts[cells[starts]] = np.add.reduceat(known, starts, dtype=float)
    totals, counts = (part.reshape(-1, *months.shape) * months for part in (totals, counts))

    def mean(total: np.ndarray, count: np.ndarray) -> np.ndarray:
        by_station = known_mean(ratio(total, count), axis=-2)
        means = np.concatenate([by_station, known_mean(by_station, axis=-1)[..., None]], axis=-1)
        return np.log(np.where(means > 0, means, np.nan)) if variable.is_amount else means

    present = counts.any(axis=1)
    present = np.column_stack([present, present.any(axis=1)])
    left_out = np.where(present, mean(totals.sum(axis=0) - totals, counts.sum(axis=0) - counts), np.nan)
    departures, count = np.nan_to_num(left_out - known_mean(left_out)), present.sum(axis=0)
    count = np.where((count >= _LEAST_YEARS) & (np.isfinite(left_out) == present).all(axis=0), count, np.nan)
    squares = (departures**2).sum(axis=0)
    correlation = np.nan_to_num(ratio((departures[1:] * departures[:-1]).sum(axis=0), squares))
    # A short record underestimates it by (1 + 4r) / n (Marriott and Pope, 1954).
    correlation = np.clip(correlation + (1 + 4 * correlation) / count, 0, _MOST_CORRELATION)
    inflation = (1 + correlation) / (1 - correlation)
    variance = (count - 1) / count * squares * inflation
    return np.array([mean(totals.sum(axis=0), counts.sum(axis=0)), variance, np.maximum(count / inflation - 1, 1)])


def _joint_freedom(variances: np.ndarray, freedoms: np.ndarray) -> np.ndarray:
    """Welch and Satterthwaite's, for a sum of variances."""
    variances = np.maximum(variances, 1e-20)
    return variances.sum(axis=0) ** 2 / (variances**2 / freedoms).sum(axis=0)
