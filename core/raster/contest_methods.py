"""Methods that take a comparison through the ordinary pipeline."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..spatial.cells import Tile
from ..work import Work
from .correction import Correction
from .learned import Learned
from .method import Cells, Fit, Method
from .self_check import SelfCheck, self_check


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
