"""A rotated or uneven grid is read by nearest neighbour, which moves each value by up to half a cell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

import numpy as np

from ..data.grid import Grid
from ..spatial.crs import locate

_SAMPLES = 4  # along the side of a pixel: they place a cell's centre to about a twentieth of it


@dataclass(frozen=True, eq=False)
class StoredCells:
    grid: Grid  # the regular one, as it was first laid out
    find: Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]  # the stored row and column, or -1

    def put_back(self, values: np.ndarray, pixels: Grid) -> np.ndarray:
        """(band, row, column), interpolated to the pixels' centres from where the values belong."""
        from scipy.interpolate import griddata

        sizes = pixels.pixel_width / _SAMPLES, pixels.pixel_height / _SAMPLES
        counts = pixels.width * _SAMPLES, pixels.height * _SAMPLES
        samples = self._cells_at(Grid(pixels.crs, pixels.west, pixels.north, *sizes, *counts))
        cells, shown = np.unique(self._cells_at(pixels), return_index=True)
        flat = values.reshape(len(values), -1)
        usable = (cells >= 0) & np.isfinite(flat[:, shown]).any(axis=0) & np.isin(cells, samples)
        cells, shown = cells[usable], shown[usable]
        inside = np.isin(samples, cells)
        owner = np.searchsorted(cells, samples[inside])
        places = (np.array(np.nonzero(inside)) + 0.5) / _SAMPLES
        centres = np.column_stack([np.bincount(owner, along) / np.bincount(owner) for along in places])
        if len(cells) < 3 or np.linalg.matrix_rank(centres - centres[0], tol=0.1) < 2:
            return values
        targets = tuple(np.indices(pixels.shape) + 0.5)
        moved = np.moveaxis(griddata(centres, flat[:, shown].T, targets), -1, 0)
        return np.where(np.isnan(moved) | np.isnan(values), values, moved)

    def _cells_at(self, pixels: Grid) -> np.ndarray:
        """A number for the stored cell under each pixel, or -1."""
        x, y = pixels.centres()
        rows, columns = self.find(*self.grid.to_xy(*locate(x[None, :], y[:, None], pixels.crs, self.grid)))
        return np.where((rows >= 0) & (columns >= 0), (rows.astype(np.int64) << 32) + columns, -1)
