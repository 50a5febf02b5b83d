"""Bias adjustment of a climate model's series at stations."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..data.align import at_step_of, dates_of
from ..data.possible import possible_series
from ..data.stations import Series
from ..data.units import KELVIN_AT_ZERO_CELSIUS
from ..data.variables import Variable, is_kelvin
from ..scores.ratios import known_mean
from ..work import Work
from .change import Change
from .harmonising import check_same_units, reference_period
from .quantiles import QuantileMapping, RankingGroup, groups_of, map_quantiles
from .records import find_stations, long_enough

_MOST_SPREAD_RATIO = 1.6  # °F against °C gives 1.8
_VALUES_A_TASK = 1_000_000  # one station is too little work to be worth sending


@dataclass(frozen=True, eq=False)
class Adjusted:
    raw: Change
    change: Change


def adjust_bias(
    observations: Series, historical: Series, scenario: Series, variable: Variable, mapping: QuantileMapping, work: Work
) -> Adjusted:
    """Both runs, as they came and as adjusted. The model may be in other units than the observations."""
    mapping = replace(mapping, is_rain=variable.is_amount)
    observations, historical, scenario = _comparable([observations, historical, scenario], variable, work)
    check_same_units(historical.values, scenario.values, variable.value, (historical.name, scenario.name))
    reference = reference_period(observations, historical, work)
    places = np.array([find_stations(observations, run, work) for run in (historical, scenario)])
    found = (places >= 0).all(axis=0)
    series = [observations.take(found), historical.take(places[0, found]), scenario.take(places[1, found])]
    counts = np.min([np.isfinite(part.values[dates]).sum(axis=0) for part, dates in zip(series, reference)], axis=0)
    kept = long_enough(dict(zip(series[0].ids, counts)), observations, historical, work)
    observed, past, future = (part.take(kept) for part in series)
    raw = Change(variable, observed, past, future, reference)

    truth, modelled = raw.truth, raw.past
    if variable is Variable.TEMPERATURE:
        _check_degrees(truth, modelled, work)
    change = replace(
        raw,
        historical=_adjusted(truth, modelled, past, mapping, work.part(0, 0.5)),
        scenario=_adjusted(truth, modelled, future, mapping, work.part(0.5, 1)),
    )
    change.check(work)
    return Adjusted(raw, change)


def _adjusted(observed: Series, historical: Series, run: Series, mapping: QuantileMapping, work: Work) -> Series:
    groups = groups_of(dates_of(observed), dates_of(historical), dates_of(run), mapping)
    size = max(1, _VALUES_A_TASK // len(run.values))
    batches = [
        [series.values[:, first : first + size] for series in (observed, historical, run)]
        for first in range(0, len(run.ids), size)
    ]
    values = np.hstack(list(work.map(partial(_adjust_stations, groups, mapping), batches)))
    return replace(run, ids=observed.ids, values=values, unit=observed.unit, filled=None)


def _adjust_stations(groups: list[RankingGroup], mapping: QuantileMapping, batch: list[np.ndarray]) -> np.ndarray:
    observed, historical, run = (np.ascontiguousarray(values.T, float) for values in batch)
    columns = [map_quantiles(*station, groups, mapping) for station in zip(observed, historical, run)]
    return np.column_stack(columns).astype(np.float32)


def _comparable(series: list[Series], variable: Variable, work: Work) -> list[Series]:
    """The observations, which come first, and the runs: at one time step, and from one zero of temperature."""
    series = [possible_series(part, variable, work) for part in series]
    if variable is Variable.TEMPERATURE:
        zeros = [KELVIN_AT_ZERO_CELSIUS * is_kelvin(known_mean(part.values)) for part in series]
        series = [replace(part, values=part.values + (zeros[0] - zero)) for part, zero in zip(series, zeros)]
    coarsest = max(series, key=lambda part: dates_of(part).usual_seconds)
    return [at_step_of(part, coarsest, variable.statistic, work) for part in series]


def _check_degrees(truth: Series, modelled: Series, work: Work) -> None:
    """An offset between units cancels, but the size of a degree does not."""
    real, model = (np.median(np.nanstd(run.values, axis=0)) for run in (truth, modelled))
    if max(real, model) > _MOST_SPREAD_RATIO * min(real, model):
        work.warn(
            "{name} has a standard deviation of {real:.3g} and {other} of {model:.3g}. If their degrees differ, as "
            "°F and °C do, the change is wrong: set OBSERVATIONS_UNIT.",
            name=truth.name,
            real=real,
            other=modelled.name,
            model=model,
        )
