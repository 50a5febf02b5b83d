"""Forecasts for every station and year, each from a fit that never saw that year."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..data.table import Table
from ..data.variables import Variable
from ..learn.dependencies import require_sklearn
from ..scores.anomaly import ORDERS
from ..scores.ratios import known_mean, ratio
from ..work import Work
from .anomalies import normals
from .indices import standardised
from .methods import Method, Signal, Votes, blend, station_votes, weighed_votes
from .study import HINDCAST, Fold, Study
from .terciles import Terciles, normal_scores


class Outlook(NamedTuple):
    """Arrays are (year, station), and probabilities have the terciles on a third axis."""

    observed: np.ndarray
    predicted: np.ndarray
    normal: np.ndarray
    probabilities: np.ndarray
    climatology: np.ndarray  # the probabilities without any index
    trend: np.ndarray  # those from the year alone
    tercile: np.ndarray  # as observed: 0, 1, 2 or NaN


@dataclass(frozen=True, eq=False)
class Forecast:
    study: Study
    method: Method
    years: np.ndarray
    splits: np.ndarray
    outlook: Outlook
    importance: Table

    @property
    def issued(self) -> np.ndarray:
        """The class as the paper issues it: ±20 % for rain, otherwise ±1."""
        size = ORDERS.get(self.study.seasons.variable, ORDERS[Variable.TEMPERATURE]).first
        return np.where(np.isnan(self.outlook.predicted), np.nan, np.where(self.outlook.predicted >= 0, size, -size))


class _Fit(NamedTuple):
    """What one fold's model may see."""

    x: np.ndarray
    asked: np.ndarray  # the unseen years' indices; in a hindcast, then again with each index reversed in turn
    values: np.ndarray
    anomalies: np.ndarray
    scores: np.ndarray
    normal: np.ndarray


def forecast_seasons(study: Study, method: Method, work: Work) -> Forecast:
    if method.name == "tree":
        require_sklearn(method.name)
    folds = study.folds()
    outlooks, errors = [], np.zeros(len(study.indices.columns) + 2)
    for fold, (fit, signal, predicted) in zip(folds, _fitted_models(study, folds, method, work)):
        outlooks.append(_outlook(study, fold, fit, signal, predicted))
        if fold.split == HINDCAST:
            errors += _squared_errors(study.seasons.in_years(fold.unseen), fit, signal)
    years = np.concatenate([fold.unseen for fold in folds])
    order = np.argsort(years)
    splits = np.array([fold.split for fold in folds for _ in fold.unseen], object)
    outlook = Outlook(*(np.concatenate(parts)[order] for parts in zip(*outlooks)))
    return Forecast(study, method, years[order], splits[order], outlook, _importance(study, errors))


def _fitted_models(
    study: Study, folds: list[Fold], method: Method, work: Work
) -> Iterator[tuple[_Fit, Signal, np.ndarray]]:
    """For each fold: its data, its signal, and its anomalies for the cases that were asked about."""
    fits = (_prepare(study, fold) for fold in folds)
    if not method.is_per_station:
        yield from work.map(partial(_blended, method), fits, len(folds))
        return
    for done, fit in enumerate(fits):
        task = partial(station_votes, fit.x, asked=fit.asked, method=method)
        by_station = work.part(done / len(folds), (done + 1) / len(folds)).map(task, fit.anomalies.T)
        votes = Votes(*(np.stack(column, axis=-1) for column in zip(*by_station)))
        usual = known_mean(np.where(np.isnan(fit.anomalies), np.nan, fit.anomalies >= 0))
        yield fit, weighed_votes(votes, usual, fit.scores), (2 * votes.above - 1) * known_mean(np.abs(fit.anomalies))


def _blended(method: Method, fit: _Fit) -> tuple[_Fit, Signal, np.ndarray]:
    signal = blend(fit.x, fit.scores, fit.asked, method)
    slope = np.nan_to_num(ratio(known_mean(fit.anomalies * fit.scores), known_mean(fit.scores**2)))
    return fit, signal, known_mean(fit.anomalies) + slope * signal.shift


def _prepare(study: Study, fold: Fold) -> _Fit:
    x, asked = standardised(study.indices.in_years(fold.fitted), study.indices.in_years(fold.unseen))
    if fold.split == HINDCAST:
        reversals = 1 - 2 * np.eye(x.shape[1] + 1, x.shape[1], -1)
        asked = (reversals[:, None] * asked).reshape(-1, x.shape[1])
    values, normal = study.seasons.in_years(fold.fitted), normals(study.seasons.in_years(fold.reference))
    return _Fit(x, asked, values, study.seasons.variable.anomaly(values, normal), normal_scores(values), normal)


def _outlook(study: Study, fold: Fold, fit: _Fit, signal: Signal, predicted: np.ndarray) -> Outlook:
    seasons, count = study.seasons, len(fold.unseen)
    observed, shift = seasons.in_years(fold.unseen), signal.shift[:count]
    terciles = Terciles.of(seasons.in_years(fold.reference), fit.values)
    # A station with no normal in this fit, or a normal of zero, gets no forecast and so no score.
    unknown = 0 * predicted[:count]
    return Outlook(
        seasons.variable.anomaly(observed, fit.normal),
        np.maximum(predicted[:count], -100 if seasons.variable.is_amount else -np.inf),
        np.broadcast_to(fit.normal, observed.shape),
        terciles.probabilities(unknown + shift, signal.spread),
        terciles.probabilities(unknown),
        terciles.probabilities(unknown + _trend(fold, fit.scores)),
        terciles.category(unknown + observed),
    )


def _trend(fold: Fold, scores: np.ndarray) -> np.ndarray:
    """Each station's straight line through its fitted years, in the unseen ones."""
    time = fold.fitted[:, None] + 0 * scores
    middle = known_mean(time)
    slopes = ratio(known_mean((time - middle) * scores), known_mean((time - middle) ** 2))
    return (fold.unseen[:, None] - middle) * slopes


def _squared_errors(observed: np.ndarray, fit: _Fit, signal: Signal) -> np.ndarray:
    """In unseen years: of climatology, of the model, and of the model with each index reversed."""
    target = np.where(np.isnan(observed), np.nan, standardised(fit.values, observed)[1])
    errors = np.nansum((signal.shift.reshape(-1, *target.shape) - target) ** 2, axis=(1, 2))
    return np.concatenate([[np.nansum(target**2)], errors])


def _importance(study: Study, errors: np.ndarray) -> Table:
    """The share of the variance that the hindcasts owe to each index.

    Reversing an index turns its gain into an equal loss, in both the fit and the error, hence the four.
    """
    importance = ratio(errors[2:] - errors[1], 4 * errors[0])
    order = np.argsort(-importance, kind="stable")
    return {
        "predictor": np.array(study.indices.columns, object)[order],
        "importance": importance[order],
        "rank": np.arange(1, len(order) + 1),
    }
