"""How far the means of two periods differ by chance, where one year may resemble the one before."""

from __future__ import annotations

import numpy as np

_LEVEL = 0.05
_LEAST_YEARS = 5
_ROUNDING = 1e-4  # of float32 values in °C or mm a day
_PERSISTENCE = np.sin(np.linspace(0, np.arcsin(0.97), 40))  # equal steps of Jeffreys' prior, 1 / √(1 - φ²)


def chance_difference(first: np.ndarray, second: np.ndarray) -> float:
    """The difference of means that yearly values exceed one time in twenty, or NaN for too few years.

    It is a t-test for AR(1) noise. So few years leave the persistence φ uncertain, and an estimate of it would claim
    too much, so the chance is averaged over φ by its restricted likelihood.
    """
    from scipy.special import stdtr

    periods = [values[np.isfinite(values)] for values in (first, second)]
    if min(map(len, periods)) < _LEAST_YEARS:
        return np.nan
    freedom = sum(map(len, periods)) - 2
    squares, log_determinant, mean_variance = sum(map(_under_each_persistence, periods))
    squares = np.maximum(squares, freedom * _ROUNDING**2)
    log_likelihood = -0.5 * (log_determinant + freedom * np.log(squares))
    weights = np.exp(log_likelihood - log_likelihood.max())
    errors = np.sqrt(squares / freedom * mean_variance)
    differences = np.geomspace(errors.min(), 4 * errors.max(), 100)
    chances = 2 * stdtr(freedom, -differences[:, None] / errors) @ weights / weights.sum()
    return float(np.interp(-_LEVEL, -chances, differences))


def _under_each_persistence(values: np.ndarray) -> np.ndarray:
    """The sum of squared innovations, the likelihood's log determinant, and the mean's variance for unit ones."""
    phi, count = _PERSISTENCE[:, None], len(values)
    opening = np.sqrt(1 - phi**2)
    whitened, constant = (
        np.hstack([opening * v[0], v[1:] - phi * v[:-1]]) for v in (values - values.mean(), np.ones(count))
    )
    information = (constant**2).sum(axis=1)
    squares = (whitened**2).sum(axis=1) - (whitened * constant).sum(axis=1) ** 2 / information
    lags = np.arange(1, count)
    mean_variance = (count + 2 * phi**lags @ (count - lags)) / count**2 / opening[:, 0] ** 2
    return np.array([squares, np.log(information / opening[:, 0] ** 2), mean_variance])
