"""Choosing or compressing predictors. Everything here sees the calibration days only."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..learn.importance import out_of_bag_importance
from ..learn.learners.forest import Forest, ForestModel
from ..learn.protocol import Scaling
from .gradients import parent_of, without_gradients
from .settings import StationSettings
from .weather import Weather

_RANKING_DAYS = 3000


@dataclass(frozen=True, eq=False)
class Selection:
    """Turns weather into standardised predictors or their principal components."""

    columns: tuple[str, ...]
    scaling: Scaling
    axes: np.ndarray | None

    def __call__(self, weather: Weather) -> np.ndarray:
        standard = self.scaling(weather.only(self.columns).values)
        return standard if self.axes is None else standard @ self.axes

    @property
    def plain(self) -> np.ndarray:
        """Which of the results are not gradients."""
        if self.axes is not None:
            return np.ones(self.axes.shape[1], bool)
        return np.isin(self.columns, without_gradients(self.columns))


def select(weather: Weather, rows: np.ndarray, y: np.ndarray, settings: StationSettings) -> Selection:
    """`y` holds the values on `rows`. A gradient is kept along with its variable."""
    columns = weather.columns
    if settings.selection in ("importance", "partial"):
        names = without_gradients(columns)
        x = weather.only(names).values[rows]
        merit = np.abs(partial_correlations(x, y)) if settings.selection == "partial" else _importance(x, y, settings)
        best = {names[index] for index in np.argsort(-merit, kind="stable")[: settings.keep]}
        columns = tuple(column for column in columns if parent_of(column, columns) in best)
    x = weather.only(columns).values[rows]
    scaling = Scaling.of(x)
    axes = _principal_axes(scaling(x), settings.variance_kept) if settings.selection == "pca" else None
    return Selection(columns, scaling, axes)


def partial_correlations(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The correlation of each column with `y` once all other columns are regressed out of both."""
    table = np.column_stack([x, y])
    table = Scaling.of(table)(table)
    # The trace of ridge keeps copies and constant columns from making the matrix singular.
    precision = np.linalg.inv(table.T @ table / len(table) + 1e-9 * np.eye(table.shape[1]))
    return -precision[:-1, -1] / np.sqrt(precision.diagonal()[:-1] * precision[-1, -1])


def ranking_sample(x: np.ndarray, y: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Enough days to rank predictors by. They are standardised, as trees ignore differences below 1e-7."""
    days = np.random.default_rng(seed).permutation(len(x))[:_RANKING_DAYS]
    return Scaling.of(x)(x[days]), y[days]


def grow_forest(x: np.ndarray, y: np.ndarray, trees: int, seed: int) -> ForestModel:
    """The paper's forest, which tries √p predictors at each split."""
    return Forest(trees=trees, split_features="sqrt").fit(x, y, seed)


def _importance(x: np.ndarray, y: np.ndarray, settings: StationSettings) -> np.ndarray:
    x, y = ranking_sample(x, y, settings.seed)
    return out_of_bag_importance(grow_forest(x, y, settings.trees, settings.seed), x, y, settings.seed)


def _principal_axes(standard: np.ndarray, share: float) -> np.ndarray:
    """Scaled so that the components have a mean variance of one, and keep their proportions."""
    variances, axes = np.linalg.eigh(standard.T @ standard / len(standard))
    variances, axes = variances[::-1], axes[:, ::-1]
    count = int(np.searchsorted(np.cumsum(variances), share * variances.sum() - 1e-9)) + 1
    return axes[:, :count] / (np.sqrt(variances[:count].mean()) or 1)
