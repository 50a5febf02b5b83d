"""Downscaling a stack: for each date, fit, predict and correct."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..data.grid import Grid, Window
from ..data.stack import ArraySink, ArrayStack, Header, Sink, Stack
from ..data.variables import STANDARD_LAPSE_RATE, Variable
from ..spatial.cells import CellMap
from ..spatial.lineage import made_from
from ..spatial.resample import on_grid
from ..text import DownscalingError, listing
from ..work import Work
from .coarse import coarse_cells, on_real_terrain
from .correction import Conserving, Correction, Corrector
from .importance import Importance
from .local import Local, Smooth
from .method import Cells, Method
from .predictors import DEM, Predictor, with_elevation_role
from .regression import Prediction, Regression
from .self_check import SelfCheck, detail_importance, fine_spread, self_check
from .target import Target, lay_out

_CHECKED_DATES = 12
_SMALL_DATE = 1_100_000  # pixels: up to this, a whole date makes a better task than a window


@dataclass(frozen=True)
class Settings:
    variable: Variable
    method: Method = field(default_factory=Local)
    correction: Correction | None = field(default_factory=Conserving)
    target: Target = field(default_factory=Target)
    start: str = ""
    end: str = ""
    fill_gaps: bool = True
    undated: str = "auto"  # how undated bands of a predictor are matched: auto, position or months
    coarse_elevation: Stack | None = None  # the terrain that the coarse temperatures belong to
    lapse_rate: float = STANDARD_LAPSE_RATE
    self_check: bool = True
    importance: bool = False  # measure it by the self-check, on every date, where the method has no measure of its own
    scratch: Path | None = None  # a folder with room for one band; by default the system's temporary one
    by_date: bool = False  # make each date one task, as a cluster's executor needs


@dataclass(frozen=True)
class DateResult:
    label: str
    empty: bool
    lacking: list[str]  # predictors
    check: SelfCheck | None = None
    summary: Any = None  # the fit's own
    importance: Importance | None = None


@dataclass(frozen=True)
class Downscaled:
    header: Header
    cells: Grid  # the part of the coarse grid that the fits saw
    dates: list[DateResult]

    @property
    def check(self) -> SelfCheck:
        return SelfCheck.pooled(date.check for date in self.dates if date.check)

    @property
    def importance(self) -> list[tuple[str, Importance]]:
        """By the label of each date on which it was measured."""
        return [(date.label, date.importance) for date in self.dates if date.importance]


def downscale(
    coarse: Stack,
    predictors: Sequence[Predictor],
    sink: Sink,
    settings: Settings,
    work: Work | None = None,
    uncertainty: Sink | None = None,
) -> Downscaled:
    """Write the fine stack to `sink` and, if asked, the expected size of its errors to `uncertainty`."""
    work = work or Work()
    pipeline = _Pipeline(coarse, with_elevation_role(predictors, work), settings, uncertainty is not None, work)
    sinks = [sink] if uncertainty is None else [sink, uncertainty]
    sink.begin(pipeline.header)
    if uncertainty is not None:
        uncertainty.begin(pipeline.header.as_other())
    count, dated = pipeline.header.count, work.part(pipeline.survey_share, 1)
    if settings.by_date or (settings.method.quick and count > 1 and pipeline.layout.fitted.size <= _SMALL_DATE):
        results = []
        for index, (result, bands, notes, warnings) in enumerate(dated.map(pipeline.whole_date, range(count))):
            results.append(result)
            work.repeat(notes, warnings)
            for values, destination in zip(bands, sinks):
                for window in pipeline.header.grid.windows():
                    destination.write(index, window, values[window.slices])
    else:
        results = [pipeline.date(i, sinks, i, dated.part(i / count, (i + 1) / count)) for i in range(count)]
    _tell_of_gaps(results, coarse, work)
    downscaled = Downscaled(pipeline.header, pipeline.cells, results)
    if settings.self_check:
        work.repeat([downscaled.check.describe()], [])
    return downscaled


class _Pipeline:
    def __init__(
        self, coarse: Stack, predictors: list[Predictor], settings: Settings, with_spread: bool, work: Work
    ) -> None:
        if settings.coarse_elevation is not None and (
            settings.variable is not Variable.TEMPERATURE or not any(p.role == DEM for p in predictors)
        ):
            raise DownscalingError("COARSE_ELEVATION applies to temperature only, and needs a DEM.")
        self.settings, self._with_spread = settings, with_spread
        self.layout = layout = lay_out(settings.target, coarse, [predictor.stack for predictor in predictors], work)
        chosen = coarse.between(settings.start, settings.end)
        self._bands = list(range(coarse.count))
        if coarse.dates is not None:
            self._bands = np.flatnonzero(coarse.dates.between(settings.start, settings.end)).tolist()
        sources = [coarse.header, *(predictor.stack.header for predictor in predictors)]
        self.header = made_from(replace(chosen.header, grid=layout.grid, variable=settings.variable), sources)
        work.info(
            "The result has {width:,} × {height:,} pixels and {count:,} band(s): {size:,.1f} MB before compression.",
            width=layout.grid.width,
            height=layout.grid.height,
            count=chosen.count,
            size=layout.grid.size * chosen.count * 4e-6,
        )
        self._checked = set(np.linspace(0, chosen.count - 1, _CHECKED_DATES).round().astype(int).tolist())
        self.survey_share = 0.5 / (chosen.count + 0.5)
        self._regression = Regression(
            coarse,
            predictors,
            layout,
            settings.variable,
            work.part(0, self.survey_share),
            with_terrain=settings.method.uses_terrain,
            fill_gaps=settings.fill_gaps,
            undated=settings.undated,
        )
        self._cell_map, self.cells = self._regression.cell_map, self._regression.cell_map.coarse
        if layout.corrected != layout.fitted.full:
            fine = layout.fitted.subgrid(layout.corrected)
            anchor = layout.output.relative_to(layout.corrected)
            self._cell_map = CellMap(fine, coarse_cells(fine, predictors[0].name, coarse), anchor)

    def whole_date(self, index: int) -> tuple[DateResult, list[np.ndarray], list[str], list[str]]:
        """One date as a task: its result, its bands, and what it would have logged."""
        work, sinks = Work(), [ArraySink() for _ in range(1 + self._with_spread)]
        for sink in sinks:
            sink.begin(self.header.of_bands([index]))
        return self.date(index, sinks, 0, work), [sink.stack.values[0] for sink in sinks], work.notes, work.warnings

    def date(self, index: int, sinks: Sequence[Sink], band: int, work: Work) -> DateResult:
        settings, label = self.settings, self.header.labels[index]
        cells, sources, lacking = self._regression.survey(self._bands[index], work.part(0, 0.15))
        if not (np.isfinite(cells.values) & (cells.coverage > 0)).any():
            for window in self.header.grid.windows():
                for sink in sinks:
                    sink.write(band, window, np.full(window.shape, np.nan, np.float32))
            return DateResult(label, True, lacking)
        if settings.coarse_elevation is not None:
            cells = on_real_terrain(cells, settings.coarse_elevation, settings.lapse_rate, work)
        method = settings.method if sources else Smooth()
        prediction = self._regression.predict(cells, sources, method, work.part(0.15, 0.3))
        checked = None
        if self._with_spread or (settings.self_check and index in self._checked):
            checked = self_check(cells, method, settings.correction or Conserving(), work.part(0.3, 0.35))
        if self._with_spread and checked is None:
            work.warn("Some dates have too few coarse cells for an estimate of uncertainty, so theirs is empty.")
        importance = prediction.fit.importance()
        if importance is None and settings.importance and isinstance(method, Local):
            importance = detail_importance(cells, method, work.part(0.35, 0.35))
        written, cell_map = False, self._regression.cell_map
        cell_spread = fine_spread(checked[1], cell_map.factors) if checked and self._with_spread else None
        for window, values in self._windows(prediction, cells, work.part(0.35, 1)):
            clipped = self.layout.clip(window, values)
            if clipped is None:
                continue
            place, values = clipped
            written = written or not np.isnan(values).all()
            sinks[0].write(band, place, values)
            if self._with_spread:
                tile = cell_map.tile(place.placed_in(self.layout.output))
                spread = np.nan if cell_spread is None else tile.surface(cell_spread)
                sinks[1].write(band, place, np.maximum(spread, 0) + 0 * values)
        return DateResult(label, not written, lacking, checked and checked[0], prediction.fit.summary(), importance)

    def _windows(self, prediction: Prediction, cells: Cells, work: Work) -> Iterator[tuple[Window, np.ndarray]]:
        """The fine values, in windows of the fitted grid."""
        settings, corrected = self.settings, self.layout.corrected
        if settings.correction is None:
            windows = [window.placed_in(self.layout.output) for window in self.header.grid.windows()]
            yield from zip(windows, work.map(prediction, windows))
            return
        grid = self._cell_map.coarse
        wanted = on_grid(ArrayStack(cells.values, Header("", cells.grid)), grid).read(0, grid.full)
        corrector = Corrector(self._cell_map, settings.variable, settings.correction, settings.scratch)
        fine = partial(_predict_in, prediction, corrected)
        for window, values in corrector.run(fine, wanted, work, 0.4 if settings.method.quick else 0.9):
            yield window.placed_in(corrected), values


def _predict_in(prediction: Prediction, within: Window, window: Window) -> np.ndarray:
    return prediction(window.placed_in(within))


def _tell_of_gaps(dates: list[DateResult], coarse: Stack, work: Work) -> None:
    empty = [date.label for date in dates if date.empty]
    if len(empty) == len(dates):
        raise DownscalingError(
            "{name} has no values where the predictors and the target grid have. Check their extents, CRS and nodata, "
            "and that any MASK holds the centre of a pixel.",
            name=coarse.name,
        )
    if empty:
        work.warn(
            "{name} has no values on {dates}, so the result is empty there.", name=coarse.name, dates=listing(empty)
        )
    for name in dict.fromkeys(name for date in dates for name in date.lacking):
        labels = [date.label for date in dates if name in date.lacking]
        work.warn("{name} has no values for {dates}, and is left out there.", name=name, dates=listing(labels))
