"""Several methods on the same data, before and after correction: at gauges or, without them, by the self-check."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.grid import Window
from ..data.stack import Header, Sink, Stack
from ..data.stations import Network
from ..data.table import Table
from ..data.thumbnails import ThumbnailSink
from ..data.variables import Variable
from ..scores.comparison import Comparison, Difference
from ..scores.table import ALL, POOLED, scores_table, summary_rows
from ..spatial.sampling import pixels_at
from ..text import DownscalingError
from ..work import Work
from .contest_methods import Nearest, Trials, Watched, note_pixels
from .correction import Conserving, Correction, NoCorrection
from .gauges.comparison import INPUT, SMOOTH, compare
from .gauges.matching import Gauges, bands_needed, from_bands, sample_at
from .gauges.record import gauges_within
from .learned import Assessment, assessed
from .local import Smooth
from .method import FEWEST_CELLS, Method
from .pipeline import Settings, downscale
from .predictors import Predictor
from .self_check import SelfCheck
from .target import lay_out


def uncorrected(method: str) -> str:
    """The subject of a method's result before correction. After it, the subject is the method's name."""
    return f"{method}_uncorrected"


@dataclass(frozen=True, eq=False)
class Contest:
    methods: list[str]
    variable: Variable
    unit: str
    assessments: dict[str, list[tuple[str, Assessment]]]  # by method, each with its date
    checks: dict[str, dict[str, SelfCheck]]  # by subject and date; empty with gauges
    comparison: Comparison | None = None
    pictures: Mapping[str, Stack] | None = None  # each corrected result's mean over the dates

    @property
    def rmse(self) -> dict[str, float]:
        if self.comparison is not None:
            return {subject: scores["rmse"] for subject, scores in self.comparison.overall.items()}
        return {subject: _scores(SelfCheck.pooled(dated.values()))["rmse"] for subject, dated in self.checks.items()}

    @property
    def ranking(self) -> list[str]:
        """The baselines and each method at its better, before or after correction. The best comes first."""
        rmse = self.rmse
        entrants = [min(filter(rmse.__contains__, (m, uncorrected(m))), key=rmse.__getitem__) for m in self.methods]
        return sorted([INPUT, SMOOTH, *entrants], key=rmse.__getitem__)

    def difference(self, before: str, after: str) -> Difference:
        if self.comparison is not None:
            return self.comparison.difference(before, after)
        return Difference(self.rmse[before], self.rmse[after])

    def beats(self, subject: str, other: str) -> bool:
        return self.difference(other, subject).is_better

    @property
    def winner(self) -> str | None:
        best, *others = self.ranking
        return best if best not in (INPUT, SMOOTH) and all(self.beats(best, other) for other in others) else None

    def scores_table(self) -> Table:
        if self.comparison is not None:
            return self.comparison.scores_table()
        rows = []
        for subject, dated in self.checks.items():
            pooled = _scores(SelfCheck.pooled(dated.values()))
            rows += summary_rows(subject, ALL, {ALL: pooled, POOLED: pooled})
        for subject, dated in self.checks.items():
            for date, check in dated.items():
                rows += summary_rows(subject, date, {ALL: _scores(check)})
        return scores_table(rows)


def _scores(check: SelfCheck) -> dict[str, Any]:
    ratio = np.nan if check.ratio is None else check.ratio
    return {"n": check.count, "rmse": float(np.sqrt(check.method_error / check.count)), "self_check": ratio}


def compare_by_self_check(
    coarse: Stack, predictors: Sequence[Predictor], methods: Mapping[str, Method], settings: Settings, work: Work
) -> Contest:
    entries: dict[str, tuple[Method, Correction]] = {INPUT: (Nearest(), NoCorrection())}
    entries[SMOOTH] = Smooth(), Conserving()
    for name, method in methods.items():
        if _corrects(settings):
            entries[uncorrected(name)] = method, NoCorrection()
        entries[name] = method, settings.correction or NoCorrection()
    trials = replace(settings, method=Trials(entries, methods), correction=None, self_check=False)
    dates = [date for date in downscale(coarse, predictors, ThumbnailSink(), trials, work).dates if date.summary]
    if not any(date.summary.checks[SMOOTH].smooth_error for date in dates):
        raise DownscalingError(
            "Without gauges, methods are ranked by the self-check, which needs {count} coarse cells that vary. "
            "{name} has fewer under the predictors. Give OBSERVATIONS, or a larger area.",
            count=4 * FEWEST_CELLS,
            name=coarse.name,
        )
    checks = {subject: {date.label: date.summary.checks[subject] for date in dates} for subject in entries}
    assessments = {name: assessed([(d.label, d.summary.fits.get(name)) for d in dates]) for name in methods}
    return Contest(list(methods), settings.variable, coarse.header.unit, assessments, checks)


def compare_at_gauges(
    coarse: Stack,
    predictors: Sequence[Predictor],
    methods: Mapping[str, Method],
    settings: Settings,
    gauges: Gauges,
    work: Work,
    seed: int = 1,
) -> Contest:
    """No method sees the gauges. Each is fitted once for each date, and predicts once."""
    for stack in (coarse, *(predictor.stack for predictor in predictors)):
        gauges = _unseen(gauges, stack, work)
    chosen = coarse.between(settings.start, settings.end)
    if chosen.dates is not None and not chosen.dates.is_climatology:
        labels = [chosen.dates.labels[band] for band in bands_needed(gauges, chosen.header)]
        settings = replace(settings, start=labels[0], end=labels[-1])
        chosen = coarse.between(settings.start, settings.end)
    layout = lay_out(settings.target, coarse, [predictor.stack for predictor in predictors], Work())
    watched = pixels_at(layout.fitted, gauges.network)
    subjects: dict[str, Any] = {INPUT: sample_at(gauges, chosen, work.part(0, 0))}
    pictures, assessments = {}, {}
    for index, (name, method) in enumerate({SMOOTH: Smooth(), **methods}.items()):
        correction = Conserving() if name == SMOOTH else settings.correction
        own = replace(settings, method=Watched(method, watched), correction=correction, self_check=False)
        at_gauges = _AtStations(gauges.network)
        sink, part = ThumbnailSink(at_gauges), work.part(index / (len(methods) + 1), (index + 1) / (len(methods) + 1))
        result = downscale(coarse, predictors, sink, own, part)
        if np.isnan(at_gauges.values).all():
            raise DownscalingError("None of the stations lies where the predictors and the target grid have values.")
        if name != SMOOTH and _corrects(settings):
            # A date without predictors is interpolated, not fitted, and so is not watched.
            before = [d.summary.values if d.summary else after for d, after in zip(result.dates, at_gauges.values)]
            subjects[uncorrected(name)] = from_bands(gauges, np.maximum(before, settings.variable.floor), result.header)
        subjects[name], pictures[name] = from_bands(gauges, at_gauges.values, result.header), sink.stack
        assessments[name] = assessed([(date.label, date.summary.own) for date in result.dates if date.summary])
    comparison = compare(gauges, subjects, work.part(1, 1), seed=seed)
    return Contest(list(methods), settings.variable, gauges.unit, assessments, {}, comparison, pictures)


def _unseen(gauges: Gauges, stack: Stack, work: Work) -> Gauges:
    seen = gauges_within(stack.header, gauges.network)
    if seen.all():
        raise DownscalingError("{name} was made from these gauges. Give the raster before merging.", name=stack.name)
    if seen.any():
        work.warn(
            "{name} was made from these gauges, which are left out: {ids}.", name=stack.name, ids=gauges.named(seen)
        )
    return gauges.take(~seen)


def _corrects(settings: Settings) -> bool:
    return settings.correction not in (None, NoCorrection())


class _AtStations(Sink):
    """Keeps only the (band, station) values."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def begin(self, header: Header) -> None:
        self._pixels = pixels_at(header.grid, self._network)
        self.values = np.full((header.count, len(self._network)), np.nan)

    def write(self, band: int, window: Window, values: np.ndarray) -> None:
        note_pixels(self.values[band], self._pixels, window, values)
