"""The paper's diagnostics: how much each predictor matters to a forest, and how many of them it needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..data.table import Table, table_from_rows
from ..learn.dependencies import require_sklearn
from ..learn.importance import out_of_bag_importance
from ..learn.learners.forest import ForestModel
from ..scores.continuous import rmse
from ..text import DownscalingError
from ..work import Work
from .gradients import without_gradients
from .records import StationRecord
from .scoring import Row
from .selection import grow_forest, partial_correlations, ranking_sample

_TREES = 50
# The error flattens out, so the longer lists are tried in steps.
_COUNTS = (1, 2, 3, 4, 5, 6, 7, 10, 15, 20, 30, 50, 100)


def importance_table(records: Sequence[StationRecord], seed: int, work: Work) -> Table:
    """A row for each station and predictor, from its calibration days.

    `permutation` is the growth in out-of-bag squared error when the predictor is shuffled, and sets the `rank`.
    `oob_mse` is the out-of-bag squared error of a forest on the predictors up to that rank.
    """
    require_sklearn("forest")
    return table_from_rows([row for rows in work.map(partial(_station_rows, seed), records) for row in rows])


def sampled_importance(records: Sequence[StationRecord], seed: int, work: Work) -> Table | None:
    """For a report: at two stations, as the paper shows it. None without scikit-learn."""
    try:
        require_sklearn("forest")
    except DownscalingError:
        return None
    return importance_table(records[:2], seed, work)


def _station_rows(seed: int, record: StationRecord) -> list[Row]:
    names = without_gradients(record.columns)
    x, y = record.source.only(names).values[record.calibration, 0], record.observed[record.calibration]
    partials = partial_correlations(x, y)
    x, y = ranking_sample(x, y, seed)
    forest = grow_forest(x, y, _TREES, seed)
    impurity, permutation = forest.impurity_importance(), out_of_bag_importance(forest, x, y, seed)
    order = np.argsort(-permutation, kind="stable")
    errors = {len(names): _out_of_bag_error(forest, x, y)}
    for count in _COUNTS:
        if count < len(names):
            best = x[:, order[:count]]
            errors[count] = _out_of_bag_error(grow_forest(best, y, _TREES, seed), best, y)
    return [
        {
            "station": record.id,
            "predictor": names[column],
            "rank": rank,
            "impurity": impurity[column],
            "permutation": permutation[column],
            "partial_r": partials[column],
            "oob_mse": errors.get(rank, np.nan),
        }
        for rank, column in enumerate(order, 1)
    ]


def _out_of_bag_error(forest: ForestModel, x: np.ndarray, y: np.ndarray) -> float:
    return rmse(y, forest.predict_out_of_bag(x)) ** 2
