"""Matrix products over many dates, in pieces so small that BLAS starts no threads of its own.

Its threads would fight ours for the cores, and could round differently from one machine to the next.
"""

from __future__ import annotations

import numpy as np

_MOST_MULTIPLICATIONS = 250_000


def weighted_sums(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`weights @ values`, where `values` is (input, date)."""
    size = max(_MOST_MULTIPLICATIONS // weights.size, 1)
    sums = np.empty((len(weights), values.shape[1]), values.dtype)
    weights, whole = weights.astype(values.dtype), values.shape[1] // size * size
    np.matmul(weights, _pieces(values, size), out=_pieces(sums, size))
    np.matmul(weights, values[:, whole:], out=sums[:, whole:])
    return sums


def mean_products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The mean over dates of each row of `first` times each row of `second`."""
    if first.shape == second.shape:
        first = first.copy()  # or numpy picks a routine with other rules for threads
    size = max(_MOST_MULTIPLICATIONS // (len(first) * len(second)), 1)
    whole = first.shape[1] // size * size
    sums = (_pieces(first, size) @ _pieces(second, size).swapaxes(1, 2)).sum(axis=0, dtype=float)
    return (sums + first[:, whole:] @ second[:, whole:].T) / first.shape[1]


def _pieces(values: np.ndarray, size: int) -> np.ndarray:
    """A view of the whole pieces, as (piece, row, date)."""
    count = values.shape[1] // size
    return values[:, : count * size].reshape(len(values), count, size).swapaxes(0, 1)
