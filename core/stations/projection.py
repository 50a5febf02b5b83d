"""Station models fitted on a reanalysis, and applied to a climate model's historical and scenario runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..data.align import at_step_of, dates_of
from ..data.dates import Dates
from ..data.stations import PredictorTable, Series
from ..text import DownscalingError
from ..work import Work
from .change import Change
from .climatology import monthly_means
from .downscaling import DownscaledStations, Simulation, assess, held_out_days, log_findings
from .extrapolation import BOUNDED_METHODS, OutsideRange, outside_range, warn_of_flattening
from .gradients import without_gradients
from .harmonising import check_same_units, harmonise, line_up, reference_period
from .model import check_libraries, fit_station, work_for
from .records import StationRecord, least_samples, pair_up
from .scoring import finite_mean, score_table
from .settings import StationSettings
from .uncertainty import lost_variance

_LEAST_KEPT, _LEAST_KEPT_IN_A_MONTH = 0.92, 0.85
_NOTABLE_CHANGE = 0.15  # of the observed standard deviation


@dataclass(frozen=True, eq=False)
class Projected:
    calibration: DownscaledStations
    change: Change
    outside: np.ndarray  # by station: the share of scenario dates on which a predictor leaves the calibrated range
    outside_by_predictor: dict[str, float]  # the same for each predictor, averaged over the stations
    flattened: list[str]  # stations at which the method loses part of the change


@dataclass(frozen=True, eq=False)
class _StationProjection:
    simulation: Simulation
    runs: list[np.ndarray]
    outside: OutsideRange
    flattened: bool


def project_stations(
    predictors: PredictorTable,
    observations: Series,
    historical: PredictorTable,
    scenario: PredictorTable,
    settings: StationSettings,
    work: Work,
    *,
    restore_variance: bool = False,
) -> Projected:
    """Fit on every observed date unless `settings` ends the calibration earlier, and run over both model tables."""
    check_libraries(settings)
    predictors, historical, scenario = _comparable(predictors, observations, historical, scenario, work)
    reference = reference_period(predictors, historical, work)
    if min(dates.sum() for dates in reference) < least_samples(predictors.dates):
        raise DownscalingError(
            "{name} and {other} share too few dates to measure the model's bias. Supply both for the same years.",
            name=predictors.name,
            other=historical.name,
        )
    records = pair_up(predictors, observations, settings, work, share=1.0, model_runs=[historical, scenario])
    donors = _donor_years(records, settings.seed) if restore_variance and not settings.is_rain else None
    outcomes = list(work_for(settings, work).map(partial(_project, settings, reference, donors), records))

    simulations = [outcome.simulation for outcome in outcomes]
    log_findings(records, simulations, work)
    scores = score_table([row for simulation in simulations for row in simulation.scores])
    calibration = DownscaledStations(settings, observations.unit, records, simulations, scores)

    def series(table: PredictorTable | Series, dates: Dates, columns: list[np.ndarray]) -> Series:
        return Series(table.name, tuple(calibration.ids), dates, np.column_stack(columns), observations.unit)

    change = Change(
        settings.variable,
        series(observations, calibration.dates, [record.observed for record in records]),
        series(historical, historical.dates, [outcome.runs[0] for outcome in outcomes]),
        series(scenario, scenario.dates, [outcome.runs[1] for outcome in outcomes]),
        reference,
    )
    change.check(work)
    shares = {
        name: finite_mean([outcome.outside.by_predictor.get(name, np.nan) for outcome in outcomes])
        for name in without_gradients(predictors.columns)
    }
    flattened = [record.id for record, outcome in zip(records, outcomes) if outcome.flattened]
    outside = np.array([outcome.outside.share for outcome in outcomes])
    work.info("The scenario leaves the calibrated range on {share:.0f} % of dates.", share=100 * finite_mean(outside))
    warn_of_flattening(settings.method, flattened, work)
    return Projected(calibration, change, outside, shares, flattened)


def _comparable(
    predictors: PredictorTable, observations: Series, historical: PredictorTable, scenario: PredictorTable, work: Work
) -> list[PredictorTable]:
    """The three tables with the same columns and time step."""
    tables = line_up(predictors, historical, scenario, work=work)
    every: list[PredictorTable | Series] = [observations, *tables]
    coarsest = max(every, key=lambda table: dates_of(table).usual_seconds)
    tables = [at_step_of(table, coarsest, "mean", work) for table in tables]
    for name in without_gradients(tables[0].columns):
        past, future = (table.values[:, :, table.columns.index(name)] for table in tables[1:])
        for table, values in ((historical, past), (scenario, future)):
            if not np.isfinite(values).any():
                raise DownscalingError(
                    "{name} has no values for the predictor {column}. Supply them, or list the predictors to use in "
                    "PREDICTOR_FIELDS.",
                    name=table.name,
                    column=name,
                )
        check_same_units(past, future, name, (historical.name, scenario.name))
    return tables


def _donor_years(records: Sequence[StationRecord], seed: int) -> np.ndarray:
    """The calibration years in a random order, which all stations share."""
    years = np.unique(np.concatenate([record.source.dates.year[record.calibration] for record in records]))
    return np.random.default_rng(seed).permutation(years)


def _project(
    settings: StationSettings,
    reference: tuple[np.ndarray, np.ndarray],
    donors: np.ndarray | None,
    record: StationRecord,
) -> _StationProjection:
    predictors, rows = record.predictors, record.calibration
    model = fit_station(predictors, record.observed, rows, settings)
    simulation = assess(model, record, settings)
    raw = [run.only(record.columns) for run in record.model_runs]
    truth, modelled = predictors.on_dates(reference[0]), raw[0].on_dates(reference[1])
    runs = [harmonise(run, modelled, truth) for run in raw]
    if settings.is_rain:
        # Equal means and spreads do not give equal tails, so rain is scaled on the model's own past.
        shared = rows[reference[0][rows]]
        shared = shared if 2 * len(shared) >= min(len(rows), reference[1].sum()) else rows
        model = model.rescaled(runs[0].on_dates(reference[1]), record.observed[shared], predictors.dates.month[shared])
    series = [model.predict(run) for run in runs]

    outside = outside_range(predictors.on_dates(rows), runs[1].on_dates(np.isfinite(series[1])), model.columns)
    is_bounded = settings.method in BOUNDED_METHODS
    flattened = is_bounded and (outside.is_new_climate or _loses_change(record, runs, series, settings))
    if donors is not None:
        noise = partial(lost_variance, held_out_days(model, record), series[0][reference[1]], modelled.dates)
        series = [values + noise(run.dates, donors) for values, run in zip(series, runs)]
    return _StationProjection(simulation, [values.astype(np.float32) for values in series], outside, flattened)


def _loses_change(
    record: StationRecord, runs: Sequence[PredictorTable], series: Sequence[np.ndarray], settings: StationSettings
) -> bool:
    """Whether the change falls short of a straight line's. A forest can lose much of it well inside the range."""
    if settings.is_rain:
        return False
    straight = replace(settings, method="linear", selection="all")
    line = fit_station(record.predictors, record.observed, record.calibration, straight, with_errors=False)

    def monthly_change(past: np.ndarray, future: np.ndarray) -> np.ndarray:
        return monthly_means(future, runs[1].dates) - monthly_means(past, runs[0].dates)

    expected, found = monthly_change(*map(line.predict, runs)), monthly_change(*series)
    notable = np.abs(expected) > _NOTABLE_CHANGE * record.observed[record.calibration].std()
    kept = found[notable] / expected[notable]
    return bool(
        kept.size >= min(3, np.isfinite(expected).sum()) > 0
        and (kept.mean() < _LEAST_KEPT or kept.min() < _LEAST_KEPT_IN_A_MONTH)
    )
