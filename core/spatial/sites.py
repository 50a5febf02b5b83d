"""Places on the globe, with their heights: where values are known, or wanted."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..data.grid import Grid, Window
from ..data.stations import Network
from .areas import linear_samples
from .crs import pixel_metres, to_sphere

# Between nodes this far apart, the globe strays from a straight line by about two metres.
_NODE_METRES = 10_000


@dataclass(frozen=True, eq=False)
class Sites:
    """Earth-centred positions as (site, 3) and heights, in metres. Heights are all zero where none are known."""

    position: np.ndarray
    height: np.ndarray
    covariates: np.ndarray | None = None  # (site, covariate), centred, in units of their likely effect
    noise: np.ndarray | None = None  # each site's multiple of the nugget, if they differ

    @classmethod
    def at(cls, x: ArrayLike, y: ArrayLike, crs: str, height: ArrayLike = 0.0) -> Sites:
        position = to_sphere(x, y, crs)
        return cls(position.reshape(-1, 3), np.broadcast_to(np.asarray(height, float), position.shape[:-1]).ravel())

    @classmethod
    def of_network(cls, network: Network) -> Sites:
        """A station of unknown elevation gets the median of the others."""
        known = np.isfinite(network.elevation)
        usual = np.median(network.elevation[known]) if known.any() else 0.0
        return cls.at(network.x, network.y, network.crs, np.where(known, network.elevation, usual))

    @classmethod
    def of_pixels(cls, grid: Grid, window: Window, height: ArrayLike = 0.0) -> Sites:
        """The centres of a window's pixels, row by row."""
        step = int(np.clip(_NODE_METRES / np.nan_to_num(max(pixel_metres(grid)), nan=np.inf), 1, 32))
        rows, down = linear_samples(window.row, window.height, -(-(window.height - 1) // step) + 1)
        columns, across = linear_samples(window.column, window.width, -(-(window.width - 1) // step) + 1)
        x, y = grid.to_xy(rows[:, None], columns[None, :])
        position = to_sphere(x, y, grid.crs)
        if step > 1:
            position = across @ np.einsum("rn,ncx->rcx", down, position)
        return cls(position.reshape(-1, 3), np.broadcast_to(np.asarray(height, float), window.shape).ravel())

    @property
    def span(self) -> float:
        """The root mean square distance between two sites, capped against wrong coordinates."""
        distances = np.linalg.norm(self.position - np.median(self.position, axis=0), axis=1)
        return float(np.sqrt(2 * np.mean(np.minimum(distances, 4 * np.median(distances)) ** 2)))

    def with_heights_from(self, known: Sites) -> Sites:
        """Missing heights come from the six nearest known sites, by Franke and Little's weights."""
        from scipy.spatial import cKDTree

        missing = np.isnan(self.height)
        if not missing.any():
            return self
        distance, nearest = cKDTree(known.position).query(self.position[missing], min(len(known), 6))
        weights = (1 / (distance + 1) - 1 / (distance[:, -1:] + 2)) ** 2
        height = self.height.copy()
        height[missing] = np.average(known.height[nearest], axis=1, weights=weights)
        return replace(self, height=height)

    def __len__(self) -> int:
        return len(self.height)

    def __getitem__(self, index: slice | np.ndarray) -> Sites:
        optional = (None if values is None else values[index] for values in (self.covariates, self.noise))
        return Sites(self.position[index], self.height[index], *optional)
