"""Methods that take a comparison through the ordinary pipeline."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..data.grid import Grid
from ..data.stations import Network
from ..spatial.cells import Tile, pixels_per_cell
from ..spatial.sampling import pixels_at
from ..work import Work
from .correction import Correction
from .learned import Learned, Thinning
from .method import Cells, Fit, Method
from .self_check import SelfCheck, self_check

_LEAST_SAMPLE = 8  # pixels along a cell's side: their mean is then off by at most an eighth of their spread
_FEW_PIXELS = 1_000_000


def thinned(method: Method, grid: Grid, cells: Grid, network: Network) -> Method:
    """For scoring at gauges: on a large grid, a learner predicts their pixels, and only a sample of the others."""
    stride = int(min(pixels_per_cell(grid, cells)) / _LEAST_SAMPLE)
    if not isinstance(method, Learned) or grid.size <= _FEW_PIXELS or stride < 2:
        return method
    return replace(method, thinning=Thinning(stride, *pixels_at(grid, network)))


@dataclass(frozen=True)
class Nearest(Method):
    """The coarse input as it is."""

    def fit(self, cells: Cells, work: Work) -> Fit:
        return _CellValues(cells.values)


@dataclass(frozen=True, eq=False)
class _CellValues(Fit):
    values: np.ndarray
    findings: Findings | None = None

    def predict(self, features: list[np.ndarray], tile: Tile) -> np.ndarray:
        return tile.spread(tile.at_cells(self.values))

    def summary(self, date: int) -> Findings | None:
        return self.findings


class Findings(NamedTuple):
    checks: dict[str, SelfCheck]  # by subject
    fits: dict[str, Any]  # summaries, by method


@dataclass(frozen=True, eq=False)
class Trials(Method):
    """Runs the self-check of each entry on a date's cells, and spends nothing on the fine grid."""

    entries: Mapping[str, tuple[Method, Correction]]
    methods: Mapping[str, Method]

    quick: ClassVar[bool] = False

    def fit(self, cells: Cells, work: Work) -> Fit:
        checks, count = {}, len(self.entries)
        for index, (subject, (method, correction)) in enumerate(self.entries.items()):
            entrant = method.as_entrant() if isinstance(method, Learned) else method
            checked = self_check(cells, entrant, correction, work.part(index / count / 2, (index + 1) / count / 2))
            if checked is None:
                return _CellValues(cells.values)
            checks[subject] = checked.checks[0]
        assessed = {name: own for name, own in self.methods.items() if isinstance(own, Learned) and own.assessed}
        fits = {
            name: method.fit(cells, work.part(0.5 + index / len(assessed) / 2, 1)).summary(0)
            for index, (name, method) in enumerate(assessed.items())
        }
        return _CellValues(cells.values, Findings(checks, fits))
