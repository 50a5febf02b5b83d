"""Writes a gauge model's maps, a window and a few dates at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...data.grid import Window
from ...data.stack import Header, Sink, Stack
from ...data.variables import VARIABLE_TAG, Variable
from ...spatial.crs import pixel_metres
from ...spatial.sites import Sites
from ...work import Work
from .model import ExternalDrift, GaugeModel

_SIDE = 256
_VALUES_PER_TASK = 2_000_000

Piece = tuple[Window, slice]


@dataclass(frozen=True, eq=False)
class Surface:
    """All stacks are on the header's grid."""

    model: GaugeModel
    header: Header
    dem: Stack | None
    raster: Stack | None = None
    raster_heights: Stack | None = None  # of the ground that the raster's values stand for

    def write(self, sink: Sink, uncertainty: Sink | None, spread_factor: float, work: Work) -> None:
        header, task = self.header, partial(self._compute, None if uncertainty is None else spread_factor)
        work.info(
            "The output has {width} × {height} pixels of about {metres:.0f} m; bands: {bands}.",
            width=header.grid.width,
            height=header.grid.height,
            metres=max(pixel_metres(header.grid)),
            bands=header.count,
        )
        sink.begin(header)
        if uncertainty is not None:
            uncertainty.begin(replace(header, quantity="standard deviation", tags={VARIABLE_TAG: Variable.OTHER.value}))
        step = max(_VALUES_PER_TASK // min(header.grid.size, _SIDE**2), 1)
        starts = range(0, header.count, step)
        pieces = [(window, slice(start, start + step)) for start in starts for window in header.grid.windows(_SIDE)]
        for layers, (window, dates) in zip(work.map(task, pieces), pieces):
            for target, layer in zip((sink, uncertainty), layers):
                for band, values in zip(range(header.count)[dates], layer):
                    if target is not None:
                        target.write(band, window, values.reshape(window.shape))

    def _compute(self, spread_factor: float | None, piece: Piece) -> np.ndarray:
        """The mean and perhaps the spread, as (layer, date, pixel)."""
        window, dates = piece
        bands = range(self.header.count)[dates]
        sites = Sites.of_pixels(self.header.grid, window, 0.0 if self.dem is None else self.dem.read(0, window))
        raster = None if self.raster is None else self.raster.read_bands(bands, window).reshape(len(bands), -1)
        wanted = np.isfinite(sites.height) if raster is None else np.isfinite(raster).any(axis=0)
        wanted &= np.isfinite(sites.position[:, 0])
        layers = np.full((1 if spread_factor is None else 2, len(bands), len(sites)), np.nan, np.float32)
        if not wanted.any():
            return layers
        place = slice(None) if wanted.all() else wanted
        sites, guide = self._with_heights(sites[place]), None
        if raster is not None:
            ground = sites.height if self.raster_heights is None else self.raster_heights.read(0, window).ravel()[place]
            guide = ExternalDrift(raster[:, place], np.where(np.isnan(ground), sites.height, ground))
        mean, spread = self.model.predict(sites, dates, guide, spread=spread_factor is not None)
        # Where no gauge reported, the raster stands.
        layers[0][:, place] = mean if guide is None else np.where(np.isnan(mean), guide.values, mean)
        if spread is not None:
            layers[1][:, place] = np.where(np.isnan(mean), np.nan, spread * spread_factor)
        return layers

    def _with_heights(self, sites: Sites) -> Sites:
        missing = np.isnan(sites.height)
        if not missing.any():
            return sites
        height = sites.height.copy()
        height[missing] = self.model.heights_near(sites.position[missing])
        return Sites(sites.position, height)
