"""The default method: a smooth surface, plus local slopes times the predictors' detail.

    pixel = S[y] + Σₖ slopeₖ · (xₖ - S[cell means of xₖ])

y is the coarse field (for rain, its square root), and S the spline that has the given cell means.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from ..data.variables import STANDARD_LAPSE_RATE, Variable
from ..spatial.cells import Tile
from ..spatial.filters import bell_sum
from ..spatial.surface import filled, from_neighbours, mean_conserving
from ..work import Work
from .method import FEWEST_CELLS, Cells, Fit, Method
from .predictors import DEM
from .slopes import fit_slopes, high_pass, mean_square

_PRIOR_ODDS = 100  # that a prior slope holds: only evidence that Jeffreys calls decisive drops it
_ROUNDING = 2e-6  # of a value's size: about 16 steps of float32
_SLIVER_VARIANCE = 0.1  # of the variance inside a cell: that of the mean of a small part of it
_LEAST_WEIGHT = 0.9 * FEWEST_CELLS  # ten cells need not be covered to the last pixel


class Slopes(NamedTuple):
    values: np.ndarray  # (feature, row, column)
    reliability: np.ndarray  # of each cell's value as the mean of its covered part, from 0 to 1


@dataclass(frozen=True)
class Local(Method):
    """Temperature's slope on height starts from `lapse_rate`, in K/km."""

    lapse_rate: float = STANDARD_LAPSE_RATE
    uses_terrain: ClassVar[bool] = True

    def fit(self, cells: Cells, work: Work) -> Fit:
        field = cells.variable.transform(cells.values)
        slopes, reliability = self.slopes(field, cells, work)
        used = np.flatnonzero(slopes.any(axis=(1, 2)))
        weights = _cell_weights(field, cells)

        def surface(means: np.ndarray) -> np.ndarray:
            means = filled(means)
            if reliability.min() < 1:
                means = reliability * means + (1 - reliability) * from_neighbours(means, weights)
            return mean_conserving(means)

        splines = [surface(field), *(slopes[k] for k in used), *(surface(cells.means[k]) for k in used)]
        return _LocalFit(np.stack(splines), used, cells.variable)

    def slopes(self, field: np.ndarray, cells: Cells, work: Work) -> Slopes:
        """Of `field` on each of the cells' features."""
        prior = np.array([self._prior_slope(role, cells.variable) for role in cells.roles], np.float32)
        slopes = np.zeros(cells.means.shape, np.float32) + prior[:, None, None]
        weights = fit_weights = _cell_weights(field, cells)
        if cells.variable.is_amount:
            # Amid dry cells, rain is zero at any height. That is no evidence against a slope.
            fit_weights = weights * (bell_sum(cells.values > 0, 1.0, radius=1) > 0)
        if cells.names and weights.sum() < _LEAST_WEIGHT:
            work.warn(
                "Fewer than {count} coarse cells are covered, which is too few for a fit. The input is "
                "interpolated smoothly, and temperature follows the DEM at the lapse rate.",
                count=FEWEST_CELLS,
            )
        if not cells.names or fit_weights.sum() < _LEAST_WEIGHT:
            return Slopes(slopes, np.ones(field.shape, np.float32))

        predictors, residual = _high_passed_features(cells, weights), high_pass(field, weights)
        expected = np.einsum("k,kij->ij", prior, predictors)
        if _prior_holds(residual, expected, fit_weights):
            residual -= expected
        else:
            slopes[:] = 0

        covariance = _subgrid_covariance(cells)
        noise = float(mean_square(residual, fit_weights))
        varies = _above_rounding(mean_square(predictors, fit_weights), cells.means)
        if varies.any() and _above_rounding(noise, field):
            predictors = predictors[varies]
            fitted, noise = fit_slopes(residual, predictors, fit_weights, np.diag(covariance)[varies])
            slopes[varies] += fitted

        mean_slopes = (slopes * fit_weights).sum(axis=(1, 2), dtype=float) / fit_weights.sum()
        subgrid_variance = float(mean_slopes @ covariance @ mean_slopes)
        return Slopes(slopes, _reliability(noise, subgrid_variance, cells.coverage))

    def _prior_slope(self, role: str, variable: Variable) -> float:
        return self.lapse_rate / 1000 if role == DEM and variable is Variable.TEMPERATURE else 0.0


@dataclass(frozen=True)
class Smooth(Method):
    """The local method without predictors: what any method has to beat."""

    def fit(self, cells: Cells, work: Work) -> Fit:
        per_feature = ("names", "roles", "means", "known", "samples")
        emptied = {name: getattr(cells, name)[:0] for name in per_feature}
        return Local().fit(replace(cells, **emptied), work)


@dataclass(frozen=True, eq=False)
class _LocalFit(Fit):
    splines: np.ndarray  # S[y], then the slope of each used feature, then the S[x] of each
    used: np.ndarray
    variable: Variable

    def predict(self, features: list[np.ndarray], tile: Tile) -> np.ndarray:
        nodes = tile.at_nodes(self.splines)
        slopes, smooth_features = np.split(nodes[1:], 2)
        intercept = nodes[0] - (slopes * smooth_features).sum(axis=0)
        values = tile.from_nodes(intercept)
        for slope, index in zip(slopes, self.used):
            effect = tile.from_nodes(slope)
            effect *= features[index]
            values += effect
        return self.variable.back_transform(values)


def _cell_weights(field: np.ndarray, cells: Cells) -> np.ndarray:
    return np.where(np.isnan(field), np.float32(0), cells.coverage)


def _high_passed_features(cells: Cells, weights: np.ndarray) -> np.ndarray:
    """A cell counts by the share of its covered part in which the feature has values."""
    with_same_gaps = defaultdict(list)  # these share the work on the weights
    for index, known in enumerate(cells.known):
        with_same_gaps[known.tobytes()].append(index)
    passed = np.empty_like(cells.means)
    for group in with_same_gaps.values():
        passed[group] = high_pass(cells.means[group], np.minimum(weights, cells.known[group[0]]))
    return passed


def _prior_holds(field: np.ndarray, expected: np.ndarray, weights: np.ndarray) -> bool:
    """Whether `field` holds `expected` rather than none of it, as it would in an inversion.

    For n cells with Gaussian noise, the likelihood ratio is (variance without / with it)^(n / 2).
    """
    allowance = _PRIOR_ODDS ** (2 / float(weights.sum()))
    return bool(mean_square(field - expected, weights) <= allowance * mean_square(field, weights))


def _above_rounding(variance: np.ndarray | float, values: np.ndarray) -> np.ndarray:
    largest = np.nan_to_num(np.abs(values)).max(axis=(-2, -1))
    return np.sqrt(variance) > _ROUNDING * largest


def _subgrid_covariance(cells: Cells) -> np.ndarray:
    """Of the features' sampled pixels around their cell means."""
    inside = cells.sample_cells < cells.grid.size
    means = cells.means.reshape(len(cells.means), -1)
    anomalies = cells.samples.compress(inside, axis=1) - means.take(cells.sample_cells[inside], axis=1)
    known = np.isfinite(anomalies)
    anomalies = np.where(known, anomalies, 0).astype(float)
    counts = np.maximum(np.count_nonzero(known, axis=1), 1)
    return anomalies @ anomalies.T / np.sqrt(np.outer(counts, counts))


def _reliability(noise: float, subgrid_variance: float, coverage: np.ndarray) -> np.ndarray:
    """The weight of a cell's own value against its neighbours', by inverse variances.

    The value belongs to the whole cell. As the mean of the covered part, as on a coast, its error
    grows with the part left out and with the predictors' effect. The neighbours' error is `noise`.
    """
    error = _SLIVER_VARIANCE * subgrid_variance * (1 - coverage.astype(float)) ** 2
    reliability = np.divide(noise, noise + error, out=np.ones_like(error), where=error > 0)
    return reliability.astype(np.float32)
