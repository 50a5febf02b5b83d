"""Training the regional network, testing it on stations that it never saw, and using it at points."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...text import DownscalingError, listing
from ...work import Work
from .evolution import evolve
from .inputs import patterns
from .neighbours import stand_ins
from .problem import Problem
from .radial import GENERATIONS, RadialEvolution, RadialNetwork, in_kilometres
from .recorded import missing_elevation, too_few_stations
from .settings import NetworkSettings

_FEWEST_STATIONS, _FOLDS = 4, 5
_NEAREST = 64  # stations beyond these add nothing to a point's estimate
_SAFE_RISE = 300  # metres beyond the stations' elevations
# The test takes a random part of the dates where it would cost more than this: in cubed stations, and in values.
_TEST_EFFORT, _TEST_VALUES, _FEWEST_TEST_DATES = 2e9, 600_000, 12
_DATES_A_TASK = 1000


@dataclass(frozen=True, eq=False)
class Regional:
    network: RadialNetwork
    gauges: np.ndarray
    curve: np.ndarray
    test_dates: np.ndarray
    left_out: np.ndarray  # (test date, gauge)


def usable_gauges(problem: Problem, gauges: np.ndarray, work: Work) -> np.ndarray:
    """Those with an elevation. Raises if they are too few to learn from."""
    if len(gauges) < _FEWEST_STATIONS:
        raise too_few_stations(len(gauges), _FEWEST_STATIONS)
    has_height = np.isfinite(problem.network.elevation[gauges])
    if has_height.sum() < max(_FEWEST_STATIONS, len(gauges) / 2):
        raise missing_elevation(problem.ids(gauges[~has_height]))
    if not has_height.all():
        lacking = listing(problem.ids(gauges[~has_height]))
        work.warn("The regional network leaves out stations without an elevation: {ids}.", ids=lacking)
    together = int(problem.present[:, gauges[has_height]].sum(axis=1).max())
    if together < _FEWEST_STATIONS:
        raise DownscalingError(
            "Too few shared days: at most {count} known stations have a value on one date, and {fewest} are needed.",
            count=together,
            fewest=_FEWEST_STATIONS,
        )
    return gauges[has_height]


def train_regional(problem: Problem, gauges: np.ndarray, settings: NetworkSettings, work: Work) -> Regional:
    """One run on all stations gives the network. Five more, each blind to a fifth of the stations, test it."""
    stations, values = in_kilometres(problem.sites[gauges]), problem.series.values[:, gauges].astype(float)
    generator = np.random.default_rng(settings.seed)
    folds = generator.permutation(len(gauges)) % _FOLDS
    taught = [folds != fold for fold in range(-1, folds.max() + 1)]
    starts = [
        RadialEvolution(stations[own], values[:, own], problem.lapse, settings.seed, run)
        for run, own in enumerate(taught)
    ]
    runs = evolve(starts, GENERATIONS, work.part(0, 0.7))
    networks = [RadialNetwork(run.shape, stations, problem.lapse, run.middle) for run in runs]
    dates = _test_dates(np.isfinite(values), generator)
    left_out = np.empty((len(dates), len(gauges)))
    tests = work.part(0.7, 1).map(partial(RadialNetwork.left_out, values=values[dates]), networks[1:])
    for estimates, own in zip(tests, taught[1:]):
        left_out[:, ~own] = problem.bounded(estimates[:, ~own])
    return Regional(networks[0], gauges, np.array(runs[0].curve), dates, left_out)


def estimate_points(problem: Problem, regional: Regional, targets: np.ndarray, work: Work) -> np.ndarray:
    """As (date, target). A target's own record is never used."""
    warn_beyond_heights(problem, regional.gauges, problem.network.elevation[targets], work)
    estimates = np.empty((len(problem.dates), len(targets)))
    parts = [slice(start, start + _DATES_A_TASK) for start in range(0, len(estimates), _DATES_A_TASK)]
    groups: dict[tuple[int, ...], list[int]] = {}
    for column, target in enumerate(targets):
        others = problem.nearest_first(target, regional.gauges[regional.gauges != target])
        heard = [*others[:_NEAREST], *stand_ins(problem.present, others[:_NEAREST], others[_NEAREST:])]
        groups.setdefault(tuple(sorted(heard)), []).append(column)
    places = in_kilometres(problem.sites)
    pieces = [(part, list(heard), columns) for heard, columns in groups.items() for part in parts]
    tasks = (
        (
            replace(regional.network, stations=places[heard]),
            problem.series.values[part, heard],
            places[targets[columns]],
        )
        for part, heard, columns in pieces
    )
    for values, (part, _, columns) in zip(work.map(_estimate, tasks, len(pieces)), pieces):
        estimates[part, columns] = problem.bounded(values)
    return estimates


def warn_beyond_heights(problem: Problem, gauges: np.ndarray, heights: np.ndarray, work: Work) -> None:
    low, high = problem.network.elevation[gauges].min(), problem.network.elevation[gauges].max()
    if np.any((heights < low - _SAFE_RISE) | (heights > high + _SAFE_RISE)):
        work.warn(
            "The known stations lie from {low:.0f} to {high:.0f} m. "
            "Estimates far above or below them are extrapolated, and the scores do not cover them.",
            low=low,
            high=high,
        )


def _estimate(task: tuple[RadialNetwork, np.ndarray, np.ndarray]) -> np.ndarray:
    network, values, places = task
    return network.estimate(network.output_layer(values.astype(float)), places)


def _test_dates(present: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    dates = np.flatnonzero(present.sum(axis=1) >= _FEWEST_STATIONS)
    effort = sum(float(have.sum()) ** 3 for have, _ in patterns(present[dates]))
    share = min(_TEST_EFFORT / effort, _TEST_VALUES / present[dates].sum())
    return np.sort(generator.permutation(dates)[: max(int(share * len(dates)), _FEWEST_TEST_DATES)])
