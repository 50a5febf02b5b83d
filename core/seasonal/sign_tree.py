"""A classification tree (CART) on the signs of index anomalies."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Branch:
    cases: int
    share_above: float
    column: int = -1  # what it splits on
    children: tuple[Branch, ...] = ()  # for a negative anomaly, and for a positive one

    def chance_above(self, x: np.ndarray) -> np.ndarray:
        if not self.children:
            return np.full(len(x), self.share_above)
        low, high = (child.chance_above(x) for child in self.children)
        return np.where(x[:, self.column] >= 0, high, low)


@dataclass(frozen=True)
class SignTree:
    criterion: str = "gini"  # or "entropy"
    depth: int = 4
    least_cases: int = 3

    def fit(self, x: np.ndarray, above: np.ndarray, seed: int) -> Branch:
        """The seed chooses among splits that are equally good."""
        return self._grow(x >= 0, above, self.depth, np.random.default_rng(seed))

    def _grow(self, is_high: np.ndarray, above: np.ndarray, depth: int, random: np.random.Generator) -> Branch:
        cases, wet = len(above), float(above.sum())
        if depth == 0 or wet in (0, cases) or cases < 2 * self.least_cases:
            return Branch(cases, wet / cases)
        high, high_wet = is_high.sum(axis=0), above @ is_high
        left_over = self._impurity(high, high_wet) + self._impurity(cases - high, wet - high_wet)
        left_over[np.minimum(high, cases - high) < self.least_cases] = np.inf
        if left_over.min() > self._impurity(cases, wet) - _ROUNDING:
            return Branch(cases, wet / cases)
        best = np.flatnonzero(left_over < left_over.min() + _ROUNDING)
        column = int(best[random.integers(len(best))])
        sides = (~is_high[:, column], is_high[:, column])
        children = tuple(self._grow(is_high[side], above[side], depth - 1, random) for side in sides)
        return Branch(cases, wet / cases, column, children)

    def _impurity(self, cases: np.ndarray | int, above: np.ndarray | float) -> np.ndarray:
        """Times the number of cases."""
        if self.criterion == "gini":
            return 2 * above * (cases - above) / np.maximum(cases, 1)
        return _n_log_n(cases) - _n_log_n(above) - _n_log_n(cases - above)


def _n_log_n(count: np.ndarray | float) -> np.ndarray:
    return count * np.log2(np.maximum(count, 1))
