"""How alike two sites are, and the kriging system that follows from it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .sites import Sites


class Kernel(NamedTuple):
    """Correlation at the distance d = √((horizontal / range)² + (vertical · anisotropy / range)²)."""

    smooth: bool  # Matérn 3/2, (1 + d)·exp(−d), rather than exp(−d)
    range: float  # metres
    anisotropy: float  # how many metres across count as much as one metre up

    @property
    def half_distance(self) -> float:
        """Metres at which the correlation is a half."""
        return self.range * (1.678 if self.smooth else 0.693)

    def between(self, targets: Sites, sites: Sites, precision: type = np.float64) -> np.ndarray:
        """(target, site) correlations."""
        return self.of_squares(np.matmul(*self.factors(targets, sites, precision)))

    def factors(self, targets: Sites, sites: Sites, precision: type) -> tuple[np.ndarray, np.ndarray]:
        """Two thin matrices whose product is d², which is far quicker than differences."""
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
        distance = np.sqrt(np.abs(squares, out=squares), out=squares)
        np.negative(distance, out=distance)
        if not self.smooth:
            return np.exp(distance, out=distance)
        decay = np.exp(distance)
        return np.multiply(np.subtract(1, distance, out=distance), decay, out=distance)


class Drift(NamedTuple):
    """Prior variances of each date's level and of its slope with height, as multiples of the field's variance."""

    level: float
    slope: float

    @property
    def precision(self) -> np.ndarray:
        return np.diag(1 / np.array(self))


class Covariance(NamedTuple):
    kernel: Kernel
    nugget: float  # the variance that a site shares with no other, as a multiple of the field's
    drift: Drift

    def inverse(self, sites: Sites, drifts: np.ndarray) -> np.ndarray:
        """The inverse of [[K + nugget·I, drifts], [driftsᵀ, −prior precision]]."""
        count = len(sites)
        system = np.empty((count + 2, count + 2))
        system[:count, :count] = self.kernel.between(sites, sites)
        np.fill_diagonal(system, 1 + self.nugget)
        system[:count, count:], system[count:, :count], system[count:, count:] = drifts, drifts.T, -self.drift.precision
        return np.linalg.inv(system)


class Relief(NamedTuple):
    """The heights that a network spans."""

    middle: float
    spread: float

    @classmethod
    def of(cls, sites: Sites) -> Relief:
        # The floor keeps a chance slope among sites of almost one height from being carried up a mountain.
        return cls(float(sites.height.mean()), max(float(sites.height.std()), 300.0))

    def drifts(self, height: np.ndarray) -> np.ndarray:
        """(site, 2): a constant, and the standardised height."""
        return np.column_stack([np.ones(len(height)), (height - self.middle) / self.spread])
