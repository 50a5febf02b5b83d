"""Pairing each station's observations with its predictors, by id and by date."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ..data.dates import Dates, Step
from ..data.matching import match_ids
from ..data.periods import aggregate_values, periods_over
from ..data.stations import PredictorTable, Series
from ..text import DownscalingError, listing
from ..work import Work
from .gradients import parent_of, without_gradients
from .settings import StationSettings
from .weather import Weather

Dated = TypeVar("Dated", Series, PredictorTable)

PAPER_CALIBRATION_SHARE = 0.7  # 31 of its 45 years
_LEAST_DAYS, _LEAST_LONGER_STEPS = 180, 36
_LEAST_PRESENT = 0.8  # of the dates that the station's fullest predictor has
_PERIODS = {Step.DAY: "day", Step.MONTH: "month", Step.YEAR: "year"}


@dataclass(frozen=True, eq=False)
class Record:
    """One station, on the dates of the predictors."""

    id: str
    source: Weather  # a view of the table, so that records take no memory of their own
    columns: tuple[str, ...]  # those that the station can use
    observed: np.ndarray
    calibration: np.ndarray  # the rows to fit on

    @property
    def weather(self) -> Weather:
        return self.source.only(self.columns)


def pair_up(
    predictors: PredictorTable,
    observations: Series,
    settings: StationSettings,
    work: Work,
    *,
    share: float = PAPER_CALIBRATION_SHARE,
    others: Sequence[PredictorTable] = (),
) -> list[Record]:
    """The stations that can be fitted; the log names the rest.

    With no end of calibration in `settings`, each calibrates on the first `share` of its own record. A station
    uses only the predictors that it also has in the `others`, whose columns are those of `predictors`.
    """
    predictors, observed = _on_shared_dates(predictors, observations, settings, work)
    dates, tables = predictors.dates, [predictors, *others]
    places = np.array([find_stations(observations, table, work) for table in tables])
    allowed, least = dates.between(last=settings.calibration_end), least_samples(dates)
    records, short, patchy = [], [], []
    for station in np.flatnonzero((places >= 0).all(axis=0)):
        name, values = observations.ids[station], observed[:, station]
        weathers = [weather_at(table, place) for table, place in zip(tables, places[:, station])]
        columns = _usable_columns(weathers)
        rows = np.flatnonzero(weathers[0].only(columns).complete & np.isfinite(values) & allowed & bool(columns))
        if not settings.calibration_end:
            rows = _early_part(rows, dates.year[rows], share)
        if len(rows) < least:
            short.append(f"{name} ({len(rows)})")
            continue
        lost = [column for column in without_gradients(predictors.columns) if column not in columns]
        patchy += [f"{name} ({listing(lost, 4)})"] if lost else []
        records.append(Record(name, weathers[0], columns, values, rows))
    if not records:
        raise DownscalingError(
            "No station in {name} has the {least} dates with an observation and all predictors that a calibration "
            "needs: {stations}. The predictors cover {span}. Supply longer records, or set a later CALIBRATION_END.",
            name=observations.name,
            least=least,
            stations=listing(short),
            span=dates.describe(),
        )
    if short:
        warn_too_short(short, least, work)
    if patchy:
        work.warn("These stations go without predictors that are often missing there: {ids}.", ids=listing(patchy))
    return records


def warn_too_short(stations: Sequence[str], least: int, work: Work) -> None:
    work.warn(
        "These stations are skipped, as they have fewer than {least} dates to calibrate on: {ids}.",
        least=least,
        ids=", ".join(stations),
    )


def least_samples(dates: Dates) -> int:
    return _LEAST_DAYS if dates.step <= Step.DAY else _LEAST_LONGER_STEPS


def weather_at(table: PredictorTable, place: int) -> Weather:
    return Weather(table.dates, table.columns, table.values[:, place])


def find_stations(observations: Series, table: PredictorTable | Series, work: Work) -> np.ndarray:
    """The place of each observed station in `table`, or -1. A table without stations serves all."""
    if table.ids is None:
        return np.zeros(len(observations.ids), int)
    places = match_ids(observations.ids, table.ids)
    is_anyones = _is_unnamed(table) or (len(observations.ids) == 1 and _is_unnamed(observations))
    if len(table.ids) == 1 and is_anyones and (places < 0).all():
        places[:] = 0
    if (places < 0).all():
        raise DownscalingError(
            "None of the stations in {name} ({ids}) is in {other} ({others}). Check the ids, or set ID_FIELD.",
            name=observations.name,
            ids=listing(observations.ids, 4),
            other=table.name,
            others=listing(table.ids, 4),
        )
    if (places < 0).any():
        lost = ", ".join(name for name, place in zip(observations.ids, places) if place < 0)
        work.warn("These stations are skipped, as {name} lacks them: {ids}.", name=table.name, ids=lost)
    return places


def dates_of(data: Series | PredictorTable) -> Dates:
    if data.dates is None or data.dates.is_climatology:
        raise DownscalingError("{name} has no dates. Give a series, or set DATE_FIELD.", name=data.name)
    return data.dates


def at_step_of(data: Dated, other: Series | PredictorTable, statistic: str, work: Work) -> Dated:
    """`data` over the periods of `other`, if those are longer. Only complete periods get a value."""
    own = dates_of(data)
    if own.step >= dates_of(other).step:
        return data
    periods = periods_like(dates_of(other), own)
    work.info("{name} is brought to the longer time step of {other}.", name=data.name, other=other.name)
    return replace(data, dates=periods, values=aggregate_values(data.values, own, periods, statistic))


def periods_like(coarse: Dates, fine: Dates) -> Dates:
    """Periods as long as those of `coarse`, and at least a day, over the span of `fine`."""
    period = _PERIODS.get(max(coarse.step, Step.DAY))
    return periods_over(fine, period) if period else coarse


def no_overlap(first: Series | PredictorTable, second: Series | PredictorTable) -> DownscalingError:
    return DownscalingError(
        "{name} covers {span} and {other} covers {other_span}, so they have no dates in common. "
        "Supply both for the same years.",
        name=first.name,
        span=dates_of(first).describe(),
        other=second.name,
        other_span=dates_of(second).describe(),
    )


def without_negative_rain(observations: Series, work: Work) -> Series:
    negative = observations.values < 0
    if negative.any():
        work.warn(
            "{name} has negative rain, which is treated as missing. Values: {count}.",
            name=observations.name,
            count=int(negative.sum()),
        )
    return replace(observations, values=np.where(negative, np.nan, observations.values))


def _on_shared_dates(
    predictors: PredictorTable, observations: Series, settings: StationSettings, work: Work
) -> tuple[PredictorTable, np.ndarray]:
    """The predictors at the step that both have, and the observations as (date, station) on their dates."""
    if settings.is_rain:
        observations = without_negative_rain(observations, work)
    predictors = at_step_of(predictors, observations, "mean", work)
    observations = at_step_of(observations, predictors, "sum" if settings.is_rain else "mean", work)
    here, there = predictors.dates.shared_with(dates_of(observations))
    if not here.size:
        raise no_overlap(predictors, observations)
    observed = np.full((len(predictors.dates), len(observations.ids)), np.nan)
    observed[here] = observations.values[there]
    return predictors, observed


def _is_unnamed(data: Series | PredictorTable) -> bool:
    """A lone record with no id is named after its file."""
    return data.ids is not None and data.name.startswith(data.ids[0])


def _usable_columns(weathers: Sequence[Weather]) -> tuple[str, ...]:
    """A level below the ground, or a field that starts late, would otherwise cost the station most of its days."""
    counts = [np.isfinite(weather.values).sum(axis=0) for weather in weathers]
    sound = np.all([(count > 0) & (count >= _LEAST_PRESENT * count.max()) for count in counts], axis=0)
    names = weathers[0].columns
    kept = {name for name, is_sound in zip(names, sound) if is_sound}
    return tuple(name for name in names if {name, parent_of(name, names)} <= kept)


def _early_part(rows: np.ndarray, years: np.ndarray, share: float) -> np.ndarray:
    """The first `share` of the rows, in whole years unless the record is very short."""
    count = round(share * len(rows))
    new_years = np.flatnonzero(np.diff(years)) + 1
    if count < len(rows) and len(new_years) >= 2:
        count = new_years[np.abs(new_years - count).argmin()]
    return rows[:count]
