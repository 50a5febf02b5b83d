"""The large-scale predictors at one station, and the choices that define a model of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.dates import Dates
from .settings import StationSettings

Settings = StationSettings


@dataclass(frozen=True, eq=False)
class Weather:
    """`values[date, column]`, NaN where missing. Dates are sorted, and may have gaps."""

    dates: Dates
    columns: tuple[str, ...]
    values: np.ndarray

    @property
    def complete(self) -> np.ndarray:
        """The dates that have every predictor."""
        return np.isfinite(self.values).all(axis=1)

    def only(self, columns: Sequence[str]) -> Weather:
        index = [self.columns.index(column) for column in columns]
        return replace(self, columns=tuple(columns), values=self.values[:, index])

    def on_dates(self, index: np.ndarray) -> Weather:
        return replace(self, dates=self.dates[index], values=self.values[index])


def season_around(month: int, months: np.ndarray) -> np.ndarray:
    """Which of `months` are `month` or one of its two neighbours."""
    return (months - month + 1) % 12 <= 2
