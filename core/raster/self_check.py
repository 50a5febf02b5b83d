"""Did the predictors add anything? Coarsen the input twofold, downscale it back, and compare with interpolation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..data.stack import ArrayStack, Header
from ..data.variables import Variable
from ..scores.comparison import Difference
from ..spatial.cells import CellMap
from ..spatial.filters import local_mean
from ..spatial.surface import filled, mean_conserving
from ..text import tr
from ..work import Listener, Work
from . import terrain
from .aggregate import band_means
from .correction import Conserving, Correction, Corrector, bounded
from .features import Source
from .importance import Importance
from .local import Smooth
from .method import FEWEST_CELLS, Cells, Method
from .predictors import Predictor
from .regression import Regression
from .target import Layout

_SHUFFLED_CELLS = 500  # a smaller grid is shuffled several times
_SPREAD_SIGMA = 1.5  # cells
_SPREAD_SCALE = 0.85  # set so that the spread is the RMSE on real fields, on average


@dataclass(frozen=True)
class SelfCheck:
    """Sums of squared errors at cells that the fit saw only as parts of larger ones."""

    count: int
    method_error: float
    smooth_error: float

    @property
    def ratio(self) -> float | None:
        """RMSE over that of smooth interpolation, or None where there is nothing to tell."""
        return float(np.sqrt(self.method_error / self.smooth_error)) if self.smooth_error > 0 else None

    @property
    def difference(self) -> Difference:
        """From smooth interpolation to the method."""
        return Difference(1.0, np.nan if self.ratio is None else self.ratio)

    def describe(self) -> str:
        ratio = self.ratio
        if ratio is None:
            return tr("The self-check could not run: there are too few coarse cells, or they do not vary.")
        if self.difference.is_worse:
            return tr(
                "Self-check: the predictors make it worse. The error is {ratio:.2f} of smooth interpolation's.",
                ratio=ratio,
            )
        if self.difference.is_better:
            return tr(
                "Self-check: the predictors add detail. The error is {ratio:.2f} of smooth interpolation's.",
                ratio=ratio,
            )
        return tr(
            "Self-check: no sign that the predictors add anything. The error is {ratio:.2f} of smooth interpolation's.",
            ratio=ratio,
        )

    @classmethod
    def pooled(cls, checks: Iterable[SelfCheck]) -> SelfCheck:
        rows = [(check.count, check.method_error, check.smooth_error) for check in checks]
        return cls(*(sum(column) for column in zip((0, 0.0, 0.0), *rows)))


class _Trial(NamedTuple):
    """A date's cells as pixels to be predicted, from cells twice as wide."""

    truth: np.ndarray
    regression: Regression
    cells: Cells
    sources: list[Source]


def _trial(cells: Cells, method: Method, quiet: Work) -> _Trial | None:
    grid = cells.grid
    truth = np.where(cells.coverage >= 0.5, cells.values, np.nan)
    wide = grid.coarsened(2)
    predictors = [
        Predictor(ArrayStack(np.where(np.isnan(truth), np.nan, means), Header(name, grid)), role)
        for name, role, means in zip(cells.names, cells.roles, cells.means)
        if role not in terrain.ROLES and np.isfinite(means + truth).any()
    ]
    if not predictors or np.isfinite(truth).sum() < 4 * FEWEST_CELLS:
        return None
    coarser, _ = band_means(ArrayStack(truth, Header("", grid)), 0, CellMap(grid, wide), quiet)
    layout = Layout(grid, grid.full, grid.full, None)
    coarse = ArrayStack(coarser, Header("", wide))
    regression = Regression(coarse, predictors, layout, cells.variable, quiet, with_terrain=method.uses_terrain)
    return _Trial(truth, regression, *regression.survey(0, quiet)[:2])


def self_check(cells: Cells, method: Method, correction: Correction, work: Work) -> tuple[SelfCheck, np.ndarray] | None:
    """The errors, and their local root mean square by cell. None if there are too few cells."""
    grid, quiet = cells.grid, _quiet(work)
    trial = _trial(cells, method, quiet.part(0, 0))
    if trial is None:
        return None
    truth, regression, wide_cells, sources = trial

    def errors(method: Method, correction: Correction, work: Work) -> np.ndarray:
        prediction = regression.predict(wide_cells, sources, method, work.part(0, 0.5))
        corrector = Corrector(regression.cell_map, cells.variable, correction, None)
        result = np.empty(grid.shape, np.float32)
        for window, values in corrector.run(prediction, wide_cells.values, work.part(0.5, 1)):
            result[window.slices] = values
        return result - truth

    missed = errors(method.for_self_check(), correction, quiet.part(0, 0.8))
    smooth = errors(Smooth(), Conserving(), quiet.part(0.8, 1))
    scored = np.isfinite(missed + smooth)
    # Errors of rounding alone, as in a field that is the same everywhere, tell nothing.
    telling = np.abs(smooth[scored]).max(initial=0) > 1e-5 * np.nanmax(np.abs(truth))
    sums = (float(np.square(error[scored], dtype=float).sum()) * telling for error in (missed, smooth))
    variance = np.where(scored, local_mean(missed**2, scored.astype(np.float32), _SPREAD_SIGMA), np.nan)
    spread = np.sqrt(filled(variance))
    if cells.variable is Variable.PRECIPITATION:
        spread = np.where(cells.values == 0, 0, spread)
    return SelfCheck(int(scored.sum()), *sums), spread.astype(np.float32)


def detail_importance(cells: Cells, method: Method, work: Work) -> Importance:
    """How much the check's squared error grows when each predictor's detail is shuffled. Empty with too few cells."""
    quiet = _quiet(work).part(0, 0)
    trial = _trial(cells, method, quiet)
    if trial is None:
        return []
    fit, tile = method.fit(trial.cells, quiet), trial.regression.cell_map.tile(cells.grid.full)
    smooth = np.array([tile.surface(spline) for spline in mean_conserving(filled(trial.cells.means))])
    detail = np.nan_to_num(np.concatenate([source.read(tile.window) for source in trial.sources]) - smooth)
    scored, random = np.isfinite(trial.truth), np.random.default_rng(0)
    known = detail[:, scored]
    orders = [random.permutation(known.shape[1]) for _ in range(1 + _SHUFFLED_CELLS // known.shape[1])]

    def error(shuffled: str | None, order: np.ndarray) -> float:
        # The terrain features of a DEM, and the classes of a map, share its name and move together.
        own = np.array([name == shuffled for name in trial.cells.names])
        detail[:, scored] = np.where(own[:, None], known[:, order], known)
        values = bounded(fit.predict(list(smooth + detail), tile), tile, trial.cells.values, rain)
        return float(np.nanmean(np.square(values - trial.truth, dtype=float)))

    rain, importance = cells.variable is Variable.PRECIPITATION, []
    intact = error(None, orders[0])
    for name in dict.fromkeys(trial.cells.names):
        quiet.advance(0)
        importance.append((name, float(np.mean([error(name, order) - intact for order in orders]))))
    return importance


def fine_spread(cell_spread: np.ndarray, factors: tuple[float, float]) -> np.ndarray:
    """The check halves a cell once. Each further halving, down to a pixel, adds about as much variance again."""
    halvings = max(float(np.log2(factors).mean()), 0.0)
    return cell_spread * np.float32(_SPREAD_SCALE * np.sqrt(halvings))


def _quiet(work: Work) -> Work:
    return replace(work, listener=_Quiet(work), notes=[], warnings=[])


class _Quiet(Listener):
    """Passes on progress and cancelling, but not the log: the trial's troubles are not the run's."""

    def __init__(self, work: Work) -> None:
        self.progress, self.cancelled = work.listener.progress, work.listener.cancelled  # type: ignore[method-assign]
