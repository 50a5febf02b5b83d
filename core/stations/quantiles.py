"""Quantile delta mapping (Cannon, Sobie and Murdock, 2015) of one station's series.

A scenario value at rank τ of its own period becomes

    observed(τ) + (value − historical(τ))    or, for rain,    observed(τ) × value / historical(τ)

so the result has the observed distribution, moved by the model's change at every quantile.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..data.dates import Dates, Step

_LEAST_DAYS, _LEAST_LONGER_STEPS = 20, 3  # in a group
# Shares of the model's mean rain, so that they hold in any unit. At 2 mm a day they are Cannon's 0.05 and 0.5 mm.
_TRACE, _DRIZZLE = 0.025, 0.25
_MOST_DRIZZLE_RATIO, _MOST_RATIO = 2.0, 5.0
_YEARS_AT_ONCE = 10


@dataclass(frozen=True)
class QuantileMapping:
    is_rain: bool = False
    grouping: str = "month"  # or "window" or "year"
    window: int = 31  # days
    quantiles: int = 100
    years: int = 40  # a longer scenario is ranked within moving periods of this length
    seed: int = 1


@dataclass(frozen=True, eq=False)
class RankingGroup:
    """Rows of the three series that belong together, and which of the scenario's are adjusted with them."""

    observed: np.ndarray
    historical: np.ndarray
    scenario: np.ndarray
    adjusted: np.ndarray  # a mask over `scenario`
    least: int
    years: np.ndarray | None  # of `scenario`, where it is long enough to have a trend


def groups_of(observed: Dates, historical: Dates, scenario: Dates, mapping: QuantileMapping) -> list[RankingGroup]:
    """They depend on the dates alone, so all stations share them."""
    is_daily = scenario.step <= Step.DAY
    if mapping.grouping == "window" and is_daily:
        keys, count = [_day_of_year(dates) for dates in (observed, historical, scenario)], 365
        half_width = mapping.window // 2
    else:
        keys, count = [dates.month - 1 for dates in (observed, historical, scenario)], 12
        half_width = 6 if mapping.grouping == "year" else 0
    if half_width >= count // 2:
        keys, half_width = [np.zeros_like(key) for key in keys], 0
    least, groups = _LEAST_DAYS if is_daily else _LEAST_LONGER_STEPS, []
    for centre in np.unique(keys[2]):
        near = (np.arange(count) - centre + half_width) % count <= 2 * half_width
        past, modelled, future = (np.flatnonzero(near[key]) for key in keys)
        for ranked, adjusted in _periods(scenario.year[future], mapping.years):
            rows = future[ranked]
            years = None if ranked.all() else scenario.year[rows]
            groups.append(
                RankingGroup(past, modelled, rows, adjusted[ranked] & (keys[2][rows] == centre), least, years)
            )
    return groups


def map_quantiles(
    observed: np.ndarray,
    historical: np.ndarray,
    scenario: np.ndarray,
    groups: list[RankingGroup],
    mapping: QuantileMapping,
) -> np.ndarray:
    """The adjusted scenario. NaN where it has no value, or its group too few to compare."""
    result = np.full(len(scenario), np.nan)
    nodes = (np.arange(mapping.quantiles) + 0.5) / mapping.quantiles
    # Dry days tie. The same draw at every station makes those that turn wet do so together.
    chance = np.random.default_rng(mapping.seed).random(len(scenario))
    for group in groups:
        truth, past = _sorted(observed[group.observed]), _sorted(historical[group.historical])
        future = scenario[group.scenario]
        if min(len(truth), len(past)) < group.least or np.isnan(future).all():
            continue
        if group.years is not None and not mapping.is_rain:
            future = _detrended(future, group.years)
        rows = group.scenario[group.adjusted]
        values = scenario[rows]
        ranks = _ranks(future[group.adjusted], _sorted(future), chance[rows] if mapping.is_rain else 0.5)
        real, modelled = (np.interp(ranks, nodes, _quantiles(sample, nodes)) for sample in (truth, past))
        result[rows] = real * _ratios(values, modelled, past.mean()) if mapping.is_rain else real + values - modelled
    return result


def _sorted(values: np.ndarray) -> np.ndarray:
    return np.sort(values[np.isfinite(values)])


def _detrended(values: np.ndarray, years: np.ndarray) -> np.ndarray:
    """Otherwise late years would rank as warm days, and the model's error in spread would bend the trend."""
    known = np.isfinite(values)
    time = years - years[known].mean()
    return values - time * (time[known] @ values[known]) / (time[known] @ time[known] or 1)


def _quantiles(ordered: np.ndarray, levels: np.ndarray) -> np.ndarray:
    return np.interp(levels * (len(ordered) - 1), np.arange(len(ordered)), ordered)


def _ranks(values: np.ndarray, ordered: np.ndarray, among_ties: np.ndarray | float) -> np.ndarray:
    """From 0 to 1."""
    first, last = np.searchsorted(ordered, values), np.searchsorted(ordered, values, side="right") - 1
    return (first + among_ties * (last - first)) / (len(ordered) - 1) if len(ordered) > 1 else np.full(len(values), 0.5)


def _ratios(values: np.ndarray, modelled: np.ndarray, mean: float) -> np.ndarray:
    """The model's change, guarded where it divides by almost nothing. From dry to dry is no change."""
    trace = _TRACE * mean or np.finfo(float).eps
    ratios = np.where((values <= trace) & (modelled <= trace), 1, values / np.maximum(modelled, trace))
    return np.minimum(ratios, np.where(modelled <= _DRIZZLE * mean, _MOST_DRIZZLE_RATIO, _MOST_RATIO))


def _day_of_year(dates: Dates) -> np.ndarray:
    """From 0 to 364 in any calendar."""
    return (dates.year_fraction * 365).astype(int)


def _periods(years: np.ndarray, length: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Masks of the years to rank within, and of those among them to adjust."""
    first, last = int(years[0]), int(years[-1])
    if not length or last - first <= length:
        yield np.ones(len(years), bool), np.ones(len(years), bool)
        return
    stride = min(_YEARS_AT_ONCE, length)
    for start in range(first, last + 1, stride):
        opening = min(max(start - (length - stride) // 2, first), last + 1 - length)
        yield (opening <= years) & (years < opening + length), (start <= years) & (years < start + stride)
