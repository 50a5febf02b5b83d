"""Bias adjustment of a climate model's series at stations."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..data.stations import Series
from ..data.units import KELVIN_AT_ZERO_CELSIUS
from ..data.variables import Variable
from ..scores.ratios import known_mean
from ..text import DownscalingError, listing
from ..work import Work
from .change import Change, Run
from .harmonising import check_same_units, reference_period
from .quantiles import QuantileMapping, RankingGroup, groups_of, map_quantiles
from .records import at_step_of, dates_of, find_stations, least_samples, warn_too_short, without_negative_rain

_MOST_SPREAD_RATIO = 1.6  # °F against °C gives 1.8
_LEAST_KELVIN = 150.0


@dataclass(frozen=True, eq=False)
class Adjusted:
    raw: Change
    change: Change


def adjust_bias(
    observations: Series, historical: Series, scenario: Series, variable: Variable, mapping: QuantileMapping, work: Work
) -> Adjusted:
    """Both runs, as they came and as adjusted. The model may be in other units than the observations."""
    mapping = replace(mapping, is_rain=variable is Variable.PRECIPITATION)
    observations, historical, scenario = _comparable([observations, historical, scenario], variable, work)
    check_same_units(historical.values, scenario.values, variable.value, (historical.name, scenario.name))
    reference = reference_period(observations, historical, work)
    places = np.array([find_stations(observations, run, work) for run in (historical, scenario)])
    found = (places >= 0).all(axis=0)
    series = [observations.take(found), historical.take(places[0, found]), scenario.take(places[1, found])]
    kept = _long_enough(series[0].on_dates(reference[0]), series[1].on_dates(reference[1]), work)
    observed, past, future = (Run(dates_of(part), part.values[:, kept].astype(float)) for part in series)
    raw = Change(series[0].take(kept).ids, variable, observations.unit, observed, past, future, reference)

    truth, modelled = raw.truth, raw.past
    if variable is Variable.TEMPERATURE:
        _check_degrees(truth, modelled, (observations.name, historical.name), work)
    adjusted = []
    for index, run in enumerate((past, future)):
        task = partial(_adjust_station, groups_of(truth.dates, modelled.dates, run.dates, mapping), mapping)
        stations = zip(truth.values.T, modelled.values.T, run.values.T)
        # Many small sorts: threads would only queue for the interpreter.
        part = replace(work, executor=None).part(index / 2, (index + 1) / 2)
        adjusted.append(Run(run.dates, np.column_stack(list(part.map(task, stations))).astype(np.float32)))
    change = replace(raw, historical=adjusted[0], scenario=adjusted[1])
    change.check(scenario.name, work)
    return Adjusted(raw, change)


def _adjust_station(
    groups: list[RankingGroup], mapping: QuantileMapping, station: tuple[np.ndarray, ...]
) -> np.ndarray:
    observed, historical, scenario = map(np.ascontiguousarray, station)
    return map_quantiles(observed, historical, scenario, groups, mapping)


def _comparable(series: list[Series], variable: Variable, work: Work) -> list[Series]:
    """The observations and both runs at one time step, with no negative rain and no kelvin in the runs."""
    observations, *runs = series
    if variable is Variable.PRECIPITATION:
        observations = without_negative_rain(observations, work)
        runs = [replace(run, values=np.maximum(run.values, 0)) for run in runs]  # a model's rounding
    elif variable is Variable.TEMPERATURE:
        shifts = [KELVIN_AT_ZERO_CELSIUS * (_is_kelvin(observations) - _is_kelvin(run)) for run in runs]
        runs = [replace(run, values=run.values + shift) for run, shift in zip(runs, shifts)]
    coarsest = max(series, key=lambda part: dates_of(part).step)
    statistic = "sum" if variable is Variable.PRECIPITATION else "mean"
    return [at_step_of(part, coarsest, statistic, work) for part in (observations, *runs)]


def _is_kelvin(series: Series) -> int:
    return int(known_mean(series.values.ravel()) > _LEAST_KELVIN)


def _long_enough(observations: Series, historical: Series, work: Work) -> np.ndarray:
    counts = np.min([np.isfinite(series.values).sum(axis=0) for series in (observations, historical)], axis=0)
    least = least_samples(dates_of(observations))
    short = [f"{station} ({count})" for station, count in zip(observations.ids, counts) if count < least]
    if len(short) == len(counts):
        raise DownscalingError(
            "No station has the {least} dates that an adjustment needs in the years that {name} and {other} share: "
            "{stations}. Supply longer records.",
            least=least,
            name=observations.name,
            other=historical.name,
            stations=listing(short),
        )
    if short:
        warn_too_short(short, least, work)
    return counts >= least


def _check_degrees(truth: Run, modelled: Run, names: tuple[str, str], work: Work) -> None:
    """An offset between units cancels, but the size of a degree does not."""
    real, model = (np.median(np.nanstd(run.values, axis=0)) for run in (truth, modelled))
    if max(real, model) > _MOST_SPREAD_RATIO * min(real, model):
        work.warn(
            "{name} has a standard deviation of {real:.3g} and {other} of {model:.3g}. If their degrees differ, as "
            "°F and °C do, the change is wrong: set OBSERVATIONS_UNIT.",
            name=names[0],
            real=real,
            other=names[1],
            model=model,
        )
