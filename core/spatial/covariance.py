"""How alike two sites are, and the kriging system that follows. Variances are in units of the sill."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .sites import Sites

LEAST_RELIEF = 300.0  # metres: a chance slope among sites of one height must not climb a mountain
FIXED, FREE = 1e-6, 1e9  # prior variances of a term that is left out, and of one that nothing restrains

# A smooth kernel overshoots between rough values, so it needs this much of the posterior.
_SURE_OF_SMOOTH = 0.9
# Mean parameters are rounded to this step of their log, so that sites left out share a few systems.
_STEP = 0.35
_ZERO_BELOW_LEAST = 4.0  # on a log scale, zero stands this many times below the least other candidate


class Kernel(NamedTuple):
    """Correlation at the lag d = √(horizontal² + (anisotropy · vertical)² + (likeness · Δc)²) / range.

    c is the sites' first covariate, such as a satellite's long-term mean.
    """

    smooth: bool  # Matérn 3/2, (1 + d)·exp(−d), rather than exponential, exp(−d)
    range: float  # metres
    anisotropy: float  # how many metres across count as much as one metre up
    likeness: float = 0.0  # and as one unit of c

    @property
    def half_distance(self) -> float:
        """Metres at which the correlation is a half."""
        return self.range * (1.678 if self.smooth else 0.693)

    def between(self, targets: Sites, sites: Sites) -> np.ndarray:
        """(target, site) correlations."""
        return self.of_squares(np.matmul(*self.factors(targets, sites, np.float64)))

    def factors(self, targets: Sites, sites: Sites, precision: type) -> tuple[np.ndarray, np.ndarray]:
        """Rows (t, |t|², 1) and columns (−2s, 1, |s|²), whose product d² is quicker than |t − s|²."""
        # Centred on the targets, so that single precision is enough.
        centre, level = targets.position[len(targets) // 2], targets.height[len(targets) // 2]
        axes = 5 if self.likeness else 4
        left: np.ndarray = np.ones((axes + 2, len(targets)), precision)
        right: np.ndarray = np.ones((axes + 2, len(sites)), precision)
        for matrix, side, row in ((left, targets, axes), (right, sites, axes + 1)):
            matrix[:3] = ((side.position - centre) / self.range).T
            matrix[3] = (side.height - level) * (self.anisotropy / self.range)
            if self.likeness and side.covariates is not None:
                matrix[4] = side.covariates[:, 0] * (self.likeness / self.range)
            matrix[row] = np.square(matrix[:axes]).sum(axis=0)
        right[:axes] *= -2
        return np.ascontiguousarray(left.T), right

    def of_squares(self, squares: np.ndarray) -> np.ndarray:
        """Correlations from d², in place."""
        lag = np.sqrt(np.abs(squares, out=squares), out=squares)
        minus_lag = np.negative(lag, out=lag)
        if not self.smooth:
            return np.exp(minus_lag, out=lag)
        decay = np.exp(minus_lag)
        return np.multiply(np.subtract(1, minus_lag, out=lag), decay, out=lag)


class TrendPrior(NamedTuple):
    """B: the prior variances of each date's level, its slope with height, and each covariate's slope."""

    level: float
    slope: float
    covariates: float

    def variances(self, terms: int) -> np.ndarray:
        return np.array([self.level, self.slope, *[self.covariates] * (terms - 2)])


class Relief(NamedTuple):
    """The mean and the standard deviation of a network's heights."""

    middle: float
    spread: float

    @classmethod
    def of(cls, sites: Sites) -> Relief:
        return cls(float(sites.height.mean()), max(float(sites.height.std()), LEAST_RELIEF))

    def trend_terms(self, sites: Sites, limits: np.ndarray | None = None) -> np.ndarray:
        """F, as (site, term): a constant, the standardised height within `limits`, and the covariates."""
        height = sites.height if limits is None else np.clip(sites.height, *limits.T)
        covariates = [] if sites.covariates is None else [sites.covariates]
        return np.column_stack([np.ones(len(sites)), (height - self.middle) / self.spread, *covariates])


class Covariance(NamedTuple):
    """C = K + nugget·I + FBFᵀ, with K the kernel's correlations."""

    kernel: Kernel
    nugget: float
    trend: TrendPrior

    def inverse(self, sites: Sites, relief: Relief) -> np.ndarray:
        """Of the kriging matrix [[K + nugget·I, F], [Fᵀ, −B⁻¹]]. Its first block is Q = C⁻¹."""
        count, terms = len(sites), relief.trend_terms(sites)
        system = np.empty((count + terms.shape[1],) * 2)
        system[:count, :count] = self.kernel.between(sites, sites)
        np.fill_diagonal(system[:count], 1 + self.nugget * (1 if sites.noise is None else sites.noise))
        system[:count, count:], system[count:, :count] = terms, terms.T
        system[count:, count:] = -np.diag(1 / self.trend.variances(terms.shape[1]))
        return np.linalg.inv(system)


def mean_covariances(candidates: list[Covariance], odds: np.ndarray) -> list[Covariance]:
    """For each column of `odds[candidate, column]`, the mean of the parameters' logs.

    The likeliest candidate would flit between rivals. The kernel's shape, and whether there is a
    level, cannot be averaged, and go by vote.
    """
    table = np.array([(*kernel, nugget, *trend) for kernel, nugget, trend in candidates], float)
    smooth, levelled, numbers = table[:, 0] > 0, table[:, 5] == FREE, np.delete(table, [0, 5], axis=1)
    is_smooth, has_level = smooth @ odds > _SURE_OF_SMOOTH, levelled @ odds > 0.5
    odds = odds * (smooth[:, None] == is_smooth) * (has_level | ~levelled[:, None]) + 1e-300

    lowest, least = numbers.min(axis=0), np.where(numbers > FIXED, numbers, FREE).min(axis=0)
    origin = np.where(lowest > FIXED, least, least / _ZERO_BELOW_LEAST)
    logs = np.log(np.maximum(numbers / origin, 1))
    steps = np.round((odds / odds.sum(axis=0)).T @ logs / _STEP)
    means = np.where(steps == 0, lowest, origin * np.exp(steps * _STEP))
    return [
        Covariance(Kernel(bool(shape), *row[:3]), row[3], TrendPrior(FREE if level else FIXED, *row[4:]))
        for shape, level, row in zip(is_smooth, has_level, means.tolist())
    ]
