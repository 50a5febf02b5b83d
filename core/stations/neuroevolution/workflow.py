"""Fill gaps, estimate places without a record, and map: each with the network that suits it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...data.series_table import CALIBRATION, VALIDATION, series_table
from ...data.table import Table
from ...scores.comparison import Comparison
from ...text import DownscalingError, listing
from ...work import Work
from .comparison import (
    FIRST_GENERATION,
    LEFT_OUT,
    LINEAR,
    MEAN_OF_RUNS,
    NETWORK,
    WITHHELD,
    compare,
    interpolated,
    ranking,
    score_table,
)
from .problem import Problem
from .recorded import Plan, missing_elevation, plan_for
from .regional import Regional, estimate_points, train_regional, usable_gauges
from .settings import NetworkSettings
from .surface import SurfaceRequest, map_surface
from .training import TargetFit, fit_targets


@dataclass(frozen=True, eq=False)
class NetworkEstimates:
    problem: Problem
    settings: NetworkSettings
    predicted: np.ndarray  # (date, target)
    fits: list[TargetFit]
    regional: Regional | None
    tests: dict[str, Comparison]  # by period, on values that the networks did not see, the most relevant first
    training: Comparison | None

    @property
    def observed(self) -> np.ndarray:
        return self.problem.series.values[:, self.problem.targets]

    @property
    def filled(self) -> np.ndarray:
        return np.isnan(self.observed) & np.isfinite(self.predicted)

    def series(self) -> Table:
        """`value` is the record with its gaps filled."""
        problem, observed = self.problem, self.observed
        # The regional network has learned from every date of its stations.
        seen = np.tile(np.isin(problem.targets, self.regional.gauges if self.regional else []), (len(observed), 1))
        for fit in self.fits:
            seen[:, problem.targets == fit.plan.target] = fit.plan.calibration[:, None]
        predicted = _rounded(self.predicted).astype(observed.dtype)
        extra = {"value": np.where(self.filled, predicted, observed), "filled": self.filled}
        described = {"unit": problem.series.unit, "variable": problem.series.quantity}
        extra |= {name: np.array(text, object) for name, text in described.items() if text}
        return series_table(problem.ids(problem.targets), problem.dates, observed, predicted, seen, **extra)

    def scores(self) -> Table:
        return score_table(self.tests | ({CALIBRATION: self.training} if self.training else {}))


def interpolate(
    problem: Problem, settings: NetworkSettings, work: Work, surface: SurfaceRequest | None = None
) -> NetworkEstimates:
    """A target with a record gets a network of its own. The others, and the surface, share the regional one."""
    problem.dates.between(last=settings.calibration_end)  # a misspelt date must not pass for a short record
    plans, unrecorded = _assign(problem, settings, work)
    mapped = None if surface is None else usable_gauges(problem, problem.map_gauges, work)
    if surface is not None and mapped is not None:
        surface.dates(problem, mapped)
    gauges = usable_gauges(problem, problem.gauges, work) if unrecorded.size else mapped
    share = 1.0 if gauges is None else len(plans) / (len(plans) + 3)
    predicted = np.full((len(problem.dates), len(problem.targets)), np.nan)

    for plan in plans:
        target, *known = problem.ids([plan.target, *plan.known])
        work.info("Station {id} learns from {known}.", id=target, known=listing(known))
    fits = fit_targets(problem, plans, settings, work.part(0, 0.9 * share))
    for fit in fits:
        predicted[:, problem.targets == fit.plan.target] = fit.predicted[:, None]
    validation, training = _judge_fits(problem, fits, work.part(0.9 * share, share)) if fits else (None, None)

    regional, tests, rest = None, {VALIDATION: validation}, work.part(share, 1)
    if gauges is not None:
        regional = train_regional(problem, gauges, settings, rest.part(0, 0.3))
        if unrecorded.size:
            estimates = estimate_points(problem, regional, unrecorded, rest.part(0.3, 0.4))
            predicted[:, np.isin(problem.targets, unrecorded)] = estimates
            tests[WITHHELD] = _judge_unrecorded(problem, gauges, unrecorded, estimates, rest.part(0.4, 0.5))
        tests[LEFT_OUT] = _judge_regional(problem, regional, rest.part(0.5, 0.6))
        if surface is not None and mapped is not None:
            map_surface(problem, regional.network, mapped, surface, rest.part(0.6, 1))

    result = NetworkEstimates(
        problem, settings, predicted, fits, regional, {period: test for period, test in tests.items() if test}, training
    )
    for period, test in result.tests.items():
        errors = ", ".join(f"{subject} {test.mean[subject]['rmse']:.3g}" for subject in ranking(test))
        work.info("Mean RMSE ({period}), best first: {errors}.", period=period, errors=errors)
    _warn_of_what_is_missing(result, work)
    return result


def _assign(problem: Problem, settings: NetworkSettings, work: Work) -> tuple[list[Plan], np.ndarray]:
    """Plans for the targets that can have a network of their own, and the targets of the regional network.

    A named target that cannot be served is an error. Any other is only a warning, as long as some can be.
    """
    plans, others, failures = [], [], {}
    for target in problem.targets.tolist():
        try:
            if problem.present[:, target].any() and not settings.leave_out:
                plans.append(plan_for(problem, target, settings))
                continue
        except DownscalingError as error:
            if problem.targets_named:
                raise
            failures[target] = error
        others.append(target)
    if failures and not plans:
        raise next(iter(failures.values()))
    lacking = [target for target in others if not np.isfinite(problem.network.elevation[target])]
    try:
        if lacking and (problem.targets_named or lacking == others):
            raise missing_elevation(problem.ids(lacking))
        if others:
            usable_gauges(problem, problem.gauges, work)
    except DownscalingError as error:
        if problem.targets_named or not plans:
            raise
        work.warn("These stations are not estimated: {ids}. {cause}", ids=listing(problem.ids(others)), cause=error)
        return plans, np.array([], int)
    if lacking:
        ids = problem.ids(lacking)
        work.warn("These stations are not estimated: {ids}. {cause}", ids=listing(ids), cause=missing_elevation(ids))
    others = [target for target in others if target not in lacking]
    if others:
        work.info(
            "These stations have no record to learn from, or too short a one, so the regional network "
            "estimates them, whatever METHOD is: {ids}.",
            ids=listing(problem.ids(others)),
        )
    return plans, np.array(others, int)


def _judge_fits(problem: Problem, fits: list[TargetFit], work: Work) -> tuple[Comparison | None, Comparison | None]:
    """On the validation dates, and on the calibration dates."""
    targets = np.array([fit.plan.target for fit in fits])
    observed, seen = problem.series.values[:, targets], np.column_stack([fit.plan.calibration for fit in fits])
    estimates = {
        NETWORK: np.column_stack([fit.predicted for fit in fits]),
        LINEAR: np.column_stack([fit.linear for fit in fits]),
    }
    training = compare(problem, targets, np.where(seen, observed, np.nan), estimates)
    first = [fit.first_generation for fit in fits if fit.first_generation is not None]
    if first:
        estimates[FIRST_GENERATION] = np.column_stack(first)
    unseen = np.where(seen, np.nan, observed)
    dates = np.flatnonzero(np.isfinite(unseen).any(axis=1))
    estimates = {subject: values[dates] for subject, values in estimates.items()}
    estimates |= interpolated(problem, problem.sources, targets, dates, work)
    estimates[MEAN_OF_RUNS] = np.stack([fit.runs[:, dates] for fit in fits], axis=-1)
    return compare(problem, targets, unseen[dates], estimates), training


def _judge_unrecorded(
    problem: Problem, gauges: np.ndarray, targets: np.ndarray, estimates: np.ndarray, work: Work
) -> Comparison | None:
    """Targets that have a record after all, and that the regional network did not learn from."""
    unseen = ~np.isin(targets, gauges)
    targets, dates = targets[unseen], np.flatnonzero(problem.present[:, targets[unseen]].any(axis=1))
    rivals = {NETWORK: estimates[dates][:, unseen], **interpolated(problem, gauges, targets, dates, work)}
    return compare(problem, targets, problem.series.values[dates][:, targets], rivals)


def _judge_regional(problem: Problem, regional: Regional, work: Work) -> Comparison | None:
    gauges, dates = regional.gauges, regional.test_dates
    rivals = {NETWORK: regional.left_out, **interpolated(problem, gauges, gauges, dates, work)}
    return compare(problem, gauges, problem.series.values[dates][:, gauges], rivals)


def _warn_of_what_is_missing(result: NetworkEstimates, work: Work) -> None:
    problem = result.problem
    tested = set(result.tests[VALIDATION].network.ids if VALIDATION in result.tests else ())
    untested = [station for station in problem.ids([fit.plan.target for fit in result.fits]) if station not in tested]
    if untested:
        work.warn(
            "These stations have no values left for validation, so their estimates are untested: {ids}. "
            "Set an earlier CALIBRATION_END.",
            ids=listing(untested),
        )
    estimated = np.isfinite(result.predicted)
    empty = (~estimated & np.isnan(result.observed))[:, estimated.any(axis=0)].any(axis=1)
    if empty.any():
        work.warn("On {count} dates no known station has a value, so gaps stay open there.", count=int(empty.sum()))


def _rounded(values: np.ndarray) -> np.ndarray:
    """To about six digits of the largest value."""
    largest = np.max(np.abs(values), where=np.isfinite(values), initial=0)
    return np.round(values, 5 - int(np.floor(np.log10(largest)))) if largest else values
