"""How alike two sites are, and the kriging system that follows. Variances are in units of the sill."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .sites import Sites

LEAST_RELIEF = 300.0  # metres: a chance slope among sites of one height must not climb a mountain


class Kernel(NamedTuple):
    """Correlation at the lag d = √(horizontal² + (anisotropy · vertical)²) / range."""

    smooth: bool  # Matérn 3/2, (1 + d)·exp(−d), rather than exponential, exp(−d)
    range: float  # metres
    anisotropy: float  # how many metres across count as much as one metre up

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
        left: np.ndarray = np.ones((6, len(targets)), precision)
        right: np.ndarray = np.ones((6, len(sites)), precision)
        for matrix, side, row in ((left, targets, 4), (right, sites, 5)):
            matrix[:3] = ((side.position - centre) / self.range).T
            matrix[3] = (side.height - level) * (self.anisotropy / self.range)
            matrix[row] = np.square(matrix[:4]).sum(axis=0)
        right[:4] *= -2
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
    """B: the prior variances of each date's level and of its slope with height."""

    level: float
    slope: float

    @property
    def precision(self) -> np.ndarray:
        return np.diag(1 / np.array(self))


class Relief(NamedTuple):
    """The mean and the standard deviation of a network's heights."""

    middle: float
    spread: float

    @classmethod
    def of(cls, sites: Sites) -> Relief:
        return cls(float(sites.height.mean()), max(float(sites.height.std()), LEAST_RELIEF))

    def trend_terms(self, height: np.ndarray) -> np.ndarray:
        """F, as (site, 2): a constant, and the standardised height."""
        return np.column_stack([np.ones(len(height)), (height - self.middle) / self.spread])


class Covariance(NamedTuple):
    """C = K + nugget·I + FBFᵀ, with K the kernel's correlations."""

    kernel: Kernel
    nugget: float
    trend: TrendPrior

    def inverse(self, sites: Sites, relief: Relief) -> np.ndarray:
        """Of the kriging matrix [[K + nugget·I, F], [Fᵀ, −B⁻¹]]. Its first block is Q = C⁻¹."""
        count, terms = len(sites), relief.trend_terms(sites.height)
        system = np.empty((count + 2, count + 2))
        system[:count, :count] = self.kernel.between(sites, sites)
        np.fill_diagonal(system, 1 + self.nugget)
        system[:count, count:], system[count:, :count] = terms, terms.T
        system[count:, count:] = -self.trend.precision
        return np.linalg.inv(system)
