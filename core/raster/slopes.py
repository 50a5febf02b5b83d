"""Regression with spatially varying slopes, on a high-passed coarse field and predictors.

    y(s) = Σₖ (βₖ + bₖ(s)) xₖ(s) + ε(s)

β is the global slope, b a Gaussian random field of departures from it, and ε noise whose variance
changes from place to place. Arrays are (row, column) or (predictor, row, column).
docs/method-raster.md says how the constants were chosen, and what each part gains.
"""

from __future__ import annotations

from typing import Callable

import numpy as np

from ..spatial.filters import bell_sum, local_mean, times_correlation

# Gaussian σ, in coarse cells.
_HIGH_PASS_SIGMA = 0.55
_TREND_SIGMA = 1.0
_LOCAL_SIGMA = 1.5  # for local variances
_SLOPE_RANGE = 3.0  # of the correlation of b

# In standardised units: y and each x have a variance of 1, and so has the prior of each β.
_NOISE_FLOOR = 0.2  # of the mean noise variance, so that a calm region cannot take all the weight
_LEAST_NOISE = 0.05  # the least mean for that floor: it bounds the solver's condition number
_CRITICAL_T_SQUARED = 3.0  # two-sided p = 0.08
_USUAL_SUBGRID_VARIANCE = 9.0  # of natural predictors, such as terrain
_SLOPE_SHARE = 0.07  # of β², in the variance of b: any slope varies by about a quarter
_NEGLIGIBLE_VARIANCE = 1e-4  # a departure of 1 % of the field's standard deviation

_TOLERANCE = 1e-4  # of the solver's residual, relative to its start
_ROWS_AT_ONCE = 64


def high_pass(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(..., row, column) less the plane through each cell's neighbourhood, or 0 without weight."""
    known = weights > 0
    # Centred first, so that float32 keeps the detail of values such as 290 K.
    values = np.where(known, values, np.float32(0))
    mean = values.sum(axis=(-2, -1), keepdims=True, dtype=float) / max(known.sum(), 1)
    values -= mean.astype(np.float32)
    passed = values - local_mean(values, weights, _HIGH_PASS_SIGMA)
    # Beside an edge or a gap the neighbourhood is lopsided, and a mere trend would pass for detail.
    for axis, position in zip((-2, -1), np.indices(weights.shape, np.float32)):
        steps = np.roll(values, -1, axis) - values
        step_weights = np.minimum(weights, np.roll(weights, -1, axis)) * (position < weights.shape[axis] - 1)
        off_centre = position - local_mean(position, weights, _HIGH_PASS_SIGMA)
        passed -= local_mean(steps, step_weights, _TREND_SIGMA) * off_centre
    passed *= known
    return passed


def mean_square(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Σ w v² / Σ w, over the last two axes."""
    return np.einsum("...ij,...ij,ij", values, values, weights, dtype=float) / weights.sum()


def fit_slopes(
    field: np.ndarray, predictors: np.ndarray, weights: np.ndarray, subgrid_variances: np.ndarray
) -> tuple[np.ndarray, float]:
    """The slopes β + b(s), and the variance that they leave.

    `field` and `predictors` are high-passed and not constant. `predictors` is overwritten.
    `subgrid_variances` are those of the predictors' pixels around their cell means.
    """
    field_scale = float(np.sqrt(mean_square(field, weights)))
    scales = np.sqrt(mean_square(predictors, weights)).astype(np.float32)
    field = field / field_scale
    predictors /= scales[:, None, None]

    # A chance slope does harm in proportion to its predictor's variance inside cells. The tail of t
    # falls as exp(-t² / 2), so this much more t² makes it rarer by the square of the excess.
    excess_variance = np.maximum(subgrid_variances / scales**2 / _USUAL_SUBGRID_VARIANCE, 1)
    extra_t_squared = 4 * np.log(excess_variance)

    # Feasible weighted least squares: the first fit's residuals give the second its weights.
    residual = field
    for _ in range(2):
        precision = _noise_precision(residual, weights)
        slopes = _global_slopes(field, predictors, precision, _CRITICAL_T_SQUARED + extra_t_squared)
        residual = field - np.einsum("k,kij->ij", slopes, predictors)

    # Neither part may pass the prior of β: a larger slope only cancels a collinear predictor's.
    margins = np.sqrt(1 + extra_t_squared)
    shown = [_departure_variance(residual, x, precision, margin) for x, margin in zip(predictors, margins)]
    variances = _SLOPE_SHARE * np.minimum(slopes**2, 1) + np.minimum(shown, 1)
    varying = variances > _NEGLIGIBLE_VARIANCE
    predictors = predictors[varying]
    departures = _departures(residual, predictors, precision, variances[varying])
    residual -= np.einsum("kij,kij->ij", departures, predictors)

    local_slopes = np.zeros((len(slopes), *field.shape), np.float32) + slopes[:, None, None]
    local_slopes[varying] += departures
    local_slopes *= (field_scale / scales)[:, None, None]
    return local_slopes, float(mean_square(residual, weights)) * field_scale**2


def _noise_precision(residual: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """One over the local variance of the noise: a front or a storm says little about the slopes."""
    floor = _NOISE_FLOOR * max(float(mean_square(residual, weights)), _LEAST_NOISE)
    variance = (local_mean(residual**2, weights, _LOCAL_SIGMA) + floor) / (1 + _NOISE_FLOOR)
    return weights / variance


def _global_slopes(
    field: np.ndarray, predictors: np.ndarray, precision: np.ndarray, critical_t_squared: np.ndarray
) -> np.ndarray:
    """Ridge regression, β = (XᵀWX + diag(1 / prior))⁻¹ XᵀWy.

    The prior variance is max(1 - critical t² / t², 0), so a predictor that shows no effect gets no
    slope. Collinear predictors hide each other's, so t² is the larger of that alone and that jointly.
    """
    count = len(predictors)
    xwx, xwy = np.zeros((count, count)), np.zeros(count)
    for first in range(0, len(field), _ROWS_AT_ONCE):  # float64 copies are made a strip at a time
        rows = slice(first, first + _ROWS_AT_ONCE)
        x = predictors[:, rows].reshape(count, -1).astype(float)
        xw = x * precision[rows].ravel()
        xwx += xw @ x.T
        xwy += xw @ field[rows].ravel()

    covariance = np.linalg.inv(xwx + np.eye(count))
    jointly = (covariance @ xwy) ** 2 / np.diag(covariance)
    alone = xwy**2 / np.diag(xwx)
    t_squared = np.maximum(np.maximum(jointly, alone), critical_t_squared)
    prior = 1 - critical_t_squared / t_squared
    # Multiplied through by the prior, which may be zero.
    slopes = np.linalg.solve(prior[:, None] * xwx + np.eye(count), prior * xwy)
    return np.where(prior > 0, slopes, 0).astype(np.float32)


def _departure_variance(residual: np.ndarray, predictor: np.ndarray, precision: np.ndarray, margin: float) -> float:
    """A moment estimate of the variance of b, less `margin` standard errors.

    With the score u = w x r and a Gaussian kernel K, over pairs of cells i and j:

        variance = (Σ K uᵢ uⱼ - margin · √(2 Σ K² uᵢ² uⱼ²)) / Σ K² (w x²)ᵢ (w x²)ⱼ

    Adjacent cells share noise through the high-pass, so their pairs are left out.
    """

    def over_pairs(values: np.ndarray, sigma: float) -> float:
        distant = bell_sum(values, sigma) - bell_sum(values, sigma, radius=1)
        return max(float((values * distant).sum(dtype=float)), 0)

    score = precision * predictor * residual
    squared_kernel = _LOCAL_SIGMA / np.sqrt(2)  # the σ of K²
    standard_error = np.sqrt(2 * over_pairs(score**2, squared_kernel))
    excess = over_pairs(score, _LOCAL_SIGMA) - margin * standard_error
    return max(excess, 0) / max(over_pairs(precision * predictor**2, squared_kernel), 1e-30)


def _departures(
    residual: np.ndarray, predictors: np.ndarray, precision: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """The posterior mean of each b, by dual kriging.

    With vₖ the variance of bₖ, C its correlation matrix, and Zₖ = diag(√(vₖ w) xₖ):

        (I + Σₖ Zₖ C Zₖ) α = √w r,    bₖ = √vₖ C Zₖ α
    """
    deviations = np.sqrt(variances).astype(np.float32)[:, None, None]
    design = predictors * deviations * np.sqrt(precision)

    def times_covariance(dual: np.ndarray) -> np.ndarray:
        return dual + np.einsum("kij,kij->ij", design, times_correlation(design * dual, _SLOPE_RANGE))

    dual = _conjugate_gradients(times_covariance, residual * np.sqrt(precision))
    return deviations * times_correlation(design * dual, _SLOPE_RANGE)


def _conjugate_gradients(times_matrix: Callable[[np.ndarray], np.ndarray], target: np.ndarray) -> np.ndarray:
    """Solve a positive definite system. Stopping early would let rounding steer the result."""
    # SciPy's solver would add a quarter of a second of imports to every run.
    solution, residual, direction = np.zeros_like(target), target, target
    squared_norm = float(np.vdot(residual, residual))
    goal = _TOLERANCE**2 * squared_norm
    while squared_norm > goal:
        product = times_matrix(direction)
        step = squared_norm / float(np.vdot(direction, product))
        solution += step * direction
        residual = residual - step * product
        squared_norm, previous = float(np.vdot(residual, residual)), squared_norm
        direction = residual + squared_norm / previous * direction
    return solution
