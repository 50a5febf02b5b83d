"""The model of one station, by any method."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable

import numpy as np

from ..data.dates import Dates
from ..data.stations import PredictorTable
from ..data.variables import Variable
from ..learn.dependencies import require_sklearn
from ..learn.folds import consecutive_folds, cross_validate
from ..learn.learners import make_learner
from ..learn.learners.linear import LinearModel
from ..learn.protocol import Model
from ..work import Work
from .features import HybridFeatures
from .gradients import without_gradients
from .hybrid import HybridModel, fit_hybrid
from .rain import RainMapping, probability_and_amount
from .selection import grow_forest, select
from .settings import StationSettings

_FOLDS = 3
_LEAST_YEARS_FOR_FOLDS = 6
_LEAST_TRAINING_ROWS = 10  # without any one fold; a desert may have fewer wet days


@dataclass(frozen=True, eq=False)
class StationModel:
    columns: tuple[str, ...]  # the predictors that were selected
    encode: Callable[[PredictorTable], np.ndarray]
    regressions: list[Model]  # one, or for rain those of occurrence and amount
    months: np.ndarray  # that the calibration covers
    held_out: np.ndarray  # each calibration day, as predicted without its years
    rain: RainMapping | None = None

    @property
    def follows_warming(self) -> bool | None:
        return self.regressions[0].follows_warming if isinstance(self.regressions[0], HybridModel) else None

    def predict(self, predictors: PredictorTable) -> np.ndarray:
        """NaN where a predictor is missing, and in months that the calibration never saw."""
        rows, results = self._regress(predictors)
        predicted = np.full(len(predictors.dates), np.nan)
        months = predictors.dates.month[rows]
        predicted[rows] = results[0] if self.rain is None else self.rain(probability_and_amount(*results), months)
        return predicted

    def rescaled(self, predictors: PredictorTable, observed: np.ndarray, observed_months: np.ndarray) -> StationModel:
        """A rain model whose wet days and amounts are those of `observed` when it is given `predictors`."""
        rows, results = self._regress(predictors)
        regressed, months = probability_and_amount(*results), predictors.dates.month[rows]
        return replace(self, rain=RainMapping.of(regressed, months, observed, observed_months))

    def _regress(self, predictors: PredictorTable) -> tuple[np.ndarray, list[np.ndarray]]:
        rows = np.flatnonzero(predictors.only(self.columns).complete & np.isin(predictors.dates.month, self.months))
        x = self.encode(predictors)[rows]
        return rows, [regression.predict(x) if rows.size else np.empty(0) for regression in self.regressions]


def check_libraries(settings: StationSettings) -> None:
    """Stop before any long work if the method needs a library that is missing."""
    if settings.method not in ("linear", "lssvm"):
        require_sklearn(settings.method)
    if settings.selection == "importance":
        require_sklearn(settings.selection)


def work_for(settings: StationSettings, work: Work) -> Work:
    """The kernel of `lssvm` takes much memory, so one process fits one station at a time."""
    return work.without_threads() if settings.method == "lssvm" else work


def fit_station(
    predictors: PredictorTable,
    observed: np.ndarray,
    rows: np.ndarray,
    settings: StationSettings,
    *,
    with_errors: bool = True,
) -> StationModel:
    """Fit on `rows`, on which the predictors are complete and `observed` has a value.

    Without `with_errors`, `held_out` may be NaN, which saves the extra fits of some methods.
    """
    if settings.method != "hybrid":
        predictors = predictors.only(without_gradients(predictors.columns))  # as in the paper
    y, dates = observed[rows].astype(float), predictors.dates[rows]
    months = dates.month
    transformed = settings.variable.transform(y)
    selection = select(predictors, rows, transformed, settings)
    # For rain: whether a day is wet, and the root of a wet day's amount.
    targets = [(y > 0).astype(float), np.where(y > 0, transformed, np.nan)] if settings.is_rain else [y]
    folds = _folds(dates)
    features = HybridFeatures(selection) if settings.method == "hybrid" else None
    x = (features or selection)(predictors)[rows]

    def fit(target: np.ndarray) -> tuple[Model, np.ndarray]:
        if _nothing_to_fit(target, folds):
            level = float(np.nanmean(target)) if np.isfinite(target).any() else 0.0
            return LinearModel(np.zeros(x.shape[1]), level), np.full(len(x), level)
        if features is None:
            return _fit_learner(x, target, folds, settings, with_errors or settings.is_rain)
        follow = settings.follow_warming and settings.variable is Variable.TEMPERATURE
        warming = features.uniform_warming(x, y, dates) if follow else None
        return fit_hybrid(x, target, folds, features.tree_width, settings.seed, warming)

    regressions, unseen = zip(*map(fit, targets))
    model = StationModel(selection.columns, features or selection, list(regressions), np.unique(months), unseen[0])
    if not settings.is_rain:
        return model
    regressed = probability_and_amount(*unseen)
    rain = RainMapping.of(regressed, months, y, months)
    return replace(model, held_out=rain(regressed, months), rain=rain)


def _folds(dates: Dates) -> np.ndarray:
    """Thirds of the record. A short one is dealt out by months instead, so that each fold keeps every season."""
    rows = np.arange(len(dates))
    if len(np.unique(dates.year)) >= _LEAST_YEARS_FOR_FOLDS:
        return consecutive_folds(rows, _FOLDS)
    block = min(30, len(rows) // (4 * _FOLDS))  # at least four blocks in each fold
    return rows // block % _FOLDS


def _nothing_to_fit(target: np.ndarray, folds: np.ndarray) -> bool:
    known = np.isfinite(target)
    least = known.sum() - np.bincount(folds[known], minlength=1).max()
    return bool(least < _LEAST_TRAINING_ROWS or np.ptp(target[known]) == 0)


def _fit_learner(
    x: np.ndarray, y: np.ndarray, folds: np.ndarray, settings: StationSettings, with_errors: bool
) -> tuple[Model, np.ndarray]:
    """One of the paper's methods, and its predictions for days that it did not see. It skips NaN in `y`."""
    known, unseen = np.isfinite(y), np.full(len(y), np.nan)
    model: Model
    if settings.method == "forest":
        model = forest = grow_forest(x[known], y[known], settings.trees, settings.seed)
        unseen[known] = forest.predict_out_of_bag(x[known])
    else:
        learner = make_learner(settings.method, stepwise=False if settings.method == "linear" else None)
        model = learner.fit(x[known], y[known], settings.seed)
        if not with_errors:
            return model, unseen
        unseen[known] = cross_validate(learner, x[known], y[known], folds[known], settings.seed)
    rest = np.isnan(unseen)
    if rest.any():
        unseen[rest] = model.predict(x[rest])
    return model, unseen
