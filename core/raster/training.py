"""One date's coarse cells as a table for a learner, and a tile's pixels in the same columns."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..data.grid import LONLAT, Grid
from ..spatial.cells import Tile
from ..spatial.crs import is_geographic, transform
from ..work import Work
from .land_surface import CLASS
from .method import FEWEST_CELLS, Cells

_ENOUGH = 0.5  # of a cell, for a mean to stand for it
_LEAST_SHARE = 0.2  # of the cells: a feature that would leave fewer to fit on is left out


@dataclass(frozen=True, eq=False)
class Columns:
    """Which features make the columns. Longitude and latitude come last."""

    features: list[int]
    coordinates: Grid | None  # the coarse grid, if they are used

    def of_tile(self, features: list[np.ndarray], tile: Tile) -> np.ndarray:
        planes = [features[index] for index in self.features]
        if self.coordinates is not None:
            nodes = _longitude_latitude(self.coordinates, tile.node_rows, tile.node_columns)
            planes += [tile.from_nodes(side) for side in nodes]
        return np.stack(planes)


@dataclass(frozen=True, eq=False)
class Training:
    layout: Columns
    x: np.ndarray
    y: np.ndarray
    row: np.ndarray
    column: np.ndarray
    predictors: list[tuple[str, list[int]]]  # each one's name and columns

    def at_most(self, count: int, seed: int) -> Training:
        if len(self.y) <= count:
            return self
        kept = np.sort(np.random.default_rng(seed).choice(len(self.y), count, replace=False))
        return replace(self, x=self.x[kept], y=self.y[kept], row=self.row[kept], column=self.column[kept])


def training_table(
    cells: Cells, work: Work, *, coordinates: bool, class_shares: bool, fewest: int = FEWEST_CELLS
) -> Training | None:
    """None if too few cells are usable. Without `class_shares`, a cell is wholly of its commonest class."""
    covered = cells.present & (cells.coverage >= _ENOUGH)
    if covered.sum() < fewest:
        return None
    present = np.isfinite(cells.means) & (cells.known >= _ENOUGH)
    features = sorted(range(len(cells.names)), key=lambda index: -present[index][covered].sum())
    while (usable := covered & present[features].all(axis=0)).sum() < max(fewest, _LEAST_SHARE * covered.sum()):
        work.warn("{name} is left out on dates when it has too many gaps.", name=cells.names[features.pop()])
    if not features:
        return None
    row, column = np.nonzero(usable)
    means, y = cells.means[:, row, column], cells.values[0, row, column].astype(float)

    # Trees break ties by column, so the columns are ordered by what they hold and not by how they were given.
    ordered = sorted(features, key=lambda index: (means[index].mean(dtype=float), means[index].std(dtype=float)))
    x = means[ordered].T.copy()
    groups: dict[str | int, tuple[str, list[int]]] = {}
    for index in sorted(features):
        key = cells.names[index] if cells.roles[index] == CLASS else index
        groups.setdefault(key, (cells.names[index], []))[1].append(ordered.index(index))
    for key, (_, columns) in groups.items():
        if isinstance(key, str) and not class_shares:
            shares = x[:, columns]
            x[:, columns] = np.eye(len(columns))[shares.argmax(axis=1)] * (shares.sum(axis=1, keepdims=True) >= 0.5)

    predictors = list(groups.values())
    if coordinates:
        x = np.column_stack([x, *_longitude_latitude(cells.grid, row + 0.5, column + 0.5)])
        predictors += [("longitude", [len(ordered)]), ("latitude", [len(ordered) + 1])]
    return Training(Columns(ordered, cells.grid if coordinates else None), x, y, row, column, predictors)


def _longitude_latitude(grid: Grid, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Of fractional cell positions. Longitudes run on across the antimeridian."""
    longitude, latitude = grid.to_xy(rows.astype(float), columns.astype(float))
    if not is_geographic(grid.crs):
        longitude, latitude = transform(longitude, latitude, grid.crs, LONLAT)
        middle = transform(*grid.to_xy(grid.height / 2, grid.width / 2), grid.crs, LONLAT)[0]
        longitude = longitude - 360 * np.round((longitude - np.nan_to_num(middle)) / 360)
    return np.nan_to_num(np.array([longitude, latitude], np.float32))
