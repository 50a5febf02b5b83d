"""Whether a station warms degree for degree with the air around it.

Temperatures, humidity and geopotential move together, so a record barely tells how they share the
credit, yet a projection depends on it. The ridge is therefore constrained, if the record allows.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .ridge import Ridge, group_means, linear

_NEGLIGIBLE_COST = 0.01  # of the squared error


@dataclass(frozen=True, eq=False)
class UniformWarming:
    """Every temperature among the predictors rises by a degree. The station's response is dᵀβ."""

    direction: np.ndarray  # d: how far each feature moves
    temperatures_and_season: np.ndarray  # indices of features
    daily_features: np.ndarray  # without the past days, which vary so little that they could hide any response
    months: np.ndarray  # a number for each row's year and month

    def is_followed(self, x: np.ndarray, y: np.ndarray) -> bool:
        """Whether the record allows a response of 1.

        It does if the constraint costs next to nothing. It also does if the free response is off by
        regression dilution: a grid's temperature is a noisy stand-in for the air at the station.
        Such noise averages out, so monthly means must then close at least half of the gap:

            |1 − monthly response| ≤ |1 − daily response| / 2
        """
        free_error, _ = self._fit(x, y, self.daily_features)
        constrained_error, _ = self._fit(x, y, self.daily_features, constrained=True)
        if constrained_error <= (1 + _NEGLIGIBLE_COST) * free_error:
            return True
        _, daily_response = self._fit(x, y, self.temperatures_and_season)
        monthly = group_means(x[:, : len(self.daily_features)], self.months), group_means(y, self.months)
        _, monthly_response = self._fit(*monthly, self.temperatures_and_season)
        return abs(1 - monthly_response) <= abs(1 - daily_response) / 2

    def _fit(
        self, x: np.ndarray, y: np.ndarray, features: np.ndarray, *, constrained: bool = False
    ) -> tuple[float, float]:
        """The squared error and the response of a fit on some features, with the weakest penalty."""
        x, direction = x[:, features], self.direction[features]
        coefficients = Ridge(x, np.ones(len(y), bool)).path(y, direction if constrained else None)[:, 0]
        return float(np.sum((linear(x, coefficients) - y) ** 2)), float(direction @ coefficients[:-1])
