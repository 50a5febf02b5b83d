"""Ridge regression, decomposed once so that every penalty and every target costs little.

With centred features X and n rows, the slopes for a penalty λ are

    β = A⁻¹ Xᵀy,    A = XᵀX + nλI

A constraint d makes dᵀβ = 1, by restricted least squares:

    β + A⁻¹d (1 − dᵀβ) / (dᵀA⁻¹d)
"""

from __future__ import annotations

import numpy as np

# λ is per row, so that the folds and the whole record shrink alike.
_PENALTIES = np.geomspace(3e-5, 10, 12)


class Ridge:
    """Fits on the `rows` of `x`. Each run of equal `groups` is centred apart, so their levels teach nothing."""

    def __init__(self, x: np.ndarray, rows: np.ndarray, groups: np.ndarray | None = None) -> None:
        self._x, self._rows = x, rows
        self._groups = np.zeros(len(x), int) if groups is None else groups
        centred = x[rows].astype(float)
        self._means = centred.mean(axis=0)
        centred -= group_means(centred, self._groups[rows])
        # Along the eigenvectors of XᵀX, A is diagonal for every penalty.
        eigenvalues, self._axes = np.linalg.eigh(centred.T @ centred)
        self._inverse = 1 / (eigenvalues[:, None] + len(centred) * _PENALTIES)

    def path(self, y: np.ndarray, constraint: np.ndarray | None = None) -> np.ndarray:
        """Slopes and then the intercept, in a column for each penalty, from the weakest to the strongest."""
        rows, centred = self._rows, np.zeros(len(y))
        centred[rows] = y[rows] - group_means(y[rows], self._groups[rows])
        slopes = self._inverse * (np.einsum("r,rf->f", centred, self._x) @ self._axes)[:, None]
        if constraint is not None:
            direction = constraint @ self._axes
            correction = self._inverse * direction[:, None]
            slopes += correction * (1 - direction @ slopes) / (direction @ correction)
        slopes = self._axes @ slopes
        return np.vstack([slopes, y[rows].mean() - self._means @ slopes])


def linear(x: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return x @ coefficients[:-1].astype(x.dtype) + coefficients[-1]


def group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each row replaced by the mean of its run of equal `groups`."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    counts = np.diff(starts, append=len(groups))
    return np.repeat((np.add.reduceat(values, starts).T / counts).T, counts, axis=0)
