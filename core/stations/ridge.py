"""Ridge regression from sums of products, so that every fold and every penalty share one pass over the data.

With centred features X and n rows, the slopes for a penalty λ are

    β = A⁻¹ Xᵀy,    A = XᵀX + nλI
"""

from __future__ import annotations

import numpy as np

# λ is per row, so that the folds and the whole record shrink alike.
_PENALTIES = np.geomspace(3e-5, 10, 12)
_ONES, _TARGET = -2, -1  # the last two columns of [X 1 y]


def moments(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """ZᵀZ for Z = [X 1 y]. Those of separate rows add up."""
    table = np.column_stack([x, np.ones(len(y)), y])
    return table.T @ table


def moments_of_means(x: np.ndarray, y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """As `moments`, with each row replaced by the mean of its run of equal `groups`."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    sums = np.add.reduceat(np.column_stack([x, np.ones(len(y)), y]), starts)
    return sums.T @ (sums / sums[:, [_ONES]])


def ridge_path(products: np.ndarray, constraint: np.ndarray | None = None) -> np.ndarray:
    """Slopes and then the intercept, in a column for each penalty, from the weakest to the strongest.

    A `constraint` d makes dᵀβ = 1, by restricted least squares:

        β + A⁻¹d (1 − dᵀβ) / (dᵀA⁻¹d)
    """
    count = products[_ONES, _ONES]
    means = products[_ONES] / count
    centred = products - count * np.outer(means, means)
    # Along the eigenvectors of XᵀX, A is diagonal for every penalty.
    eigenvalues, eigenvectors = np.linalg.eigh(centred[:_ONES, :_ONES])
    inverse = 1 / (eigenvalues[:, None] + count * _PENALTIES)
    slopes = inverse * (eigenvectors.T @ centred[:_ONES, _TARGET])[:, None]
    if constraint is not None:
        direction = eigenvectors.T @ constraint
        correction = inverse * direction[:, None]
        slopes += correction * (1 - direction @ slopes) / (direction @ correction)
    slopes = eigenvectors @ slopes
    intercept = means[_TARGET] - means[:_ONES] @ slopes
    return np.vstack([slopes, intercept])


def squared_errors(path: np.ndarray, products: np.ndarray) -> np.ndarray:
    """For each penalty, |Xβ + intercept − y|² = wᵀ ZᵀZ w, where w = [β, intercept, −1]."""
    weights = np.vstack([path, -np.ones(path.shape[1])])
    return np.sum(weights * (products @ weights), axis=0)
