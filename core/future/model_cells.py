"""A climate model's series at the pixels of an observed grid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from ..data.grid import Grid
from ..data.stack import Header, Stack
from ..spatial.cells import cells_under, pixels_per_cell
from ..spatial.crs import locate
from ..spatial.resample import on_grid
from ..text import DownscalingError

_FINER = 2**-0.5  # pixels along a cell's side, at which a pixel holds two cells
_ROUNDING = 4  # decimals of a cell, so that pixels which are the cells take nothing from their neighbours


def cells_near(model: Stack, observed: Header) -> Stack:
    """The part of the model that the observed grid needs. A finer model is averaged to that grid."""
    cells = cells_under(observed.grid, model.grid)
    if cells is None:
        raise no_common_area(observed.name, model.name)
    return on_grid(model, observed.grid if max(pixels_per_cell(observed.grid, model.grid)) < _FINER else cells)


def no_common_area(observed: str, model: str) -> DownscalingError:
    return DownscalingError(
        "{name} and {other} do not overlap: no pixel has values in both. Check their extents and their CRS.",
        name=observed,
        other=model,
    )


@dataclass(frozen=True, eq=False)
class Bilinear:
    """Interpolates series. The weights are worked out once, where a warper would do so for every date."""

    cells: np.ndarray  # those that are needed, numbered row after row
    weights: csr_matrix  # as (pixel, cell); a pixel outside the model has none

    @classmethod
    def between(cls, cells: Grid, grid: Grid, pixels: np.ndarray) -> Bilinear:
        rows, columns = np.divmod(pixels, grid.width)
        places = np.round(locate(*grid.to_xy(rows + 0.5, columns + 0.5), grid.crs, cells), _ROUNDING)
        shape = np.array(cells.shape)[:, None]
        inside = np.flatnonzero(((places >= 0) & (places <= shape)).all(axis=0))
        places = np.clip(places[:, inside] - 0.5, 0, shape - 1)
        corners = np.floor(places) + np.array([[0, 0], [0, 1], [1, 0], [1, 1]])[:, :, None]
        weights = np.prod(1 - np.abs(corners - places), axis=1).astype(np.float32)
        used = weights > 0
        needed, index = np.unique((corners[:, 0] * cells.width + corners[:, 1])[used].astype(int), return_inverse=True)
        owners = np.broadcast_to(inside, used.shape)[used]
        return cls(needed, csr_matrix((weights[used], (owners, index)), (len(pixels), len(needed))))

    def __call__(self, series: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """From (date, cell) to (date, pixel), for the `chosen` pixels. Cells without a value are passed over."""
        weights, series = self.weights[chosen], series.T
        values = weights @ series
        values[weights.getnnz(axis=1) == 0] = np.nan
        gaps = np.isnan(series)
        if gaps.any():
            known = weights @ (~gaps).astype(np.float32)
            rest = weights @ np.where(gaps, np.float32(0), series) / np.where(known > 0, known, np.float32(np.nan))
            values = np.where(np.isnan(values), rest, values)
        return values.T
