"""Writes a gauge model's maps, a window and a few dates at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...data.grid import Window
from ...data.stack import Header, Sink, Stack
from ...spatial.crs import pixel_metres
from ...spatial.sites import Sites
from ...work import Work
from .model import ExternalDrift, GaugeModel
from .placing import or_else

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
            uncertainty.begin(replace(header.as_other(), quantity="standard deviation"))
        step = max(_VALUES_PER_TASK // min(header.grid.size, _SIDE**2), 1)
        batches = [slice(start, start + step) for start in range(0, header.count, step)]
        pieces = [(window, dates) for dates in batches for window in header.grid.windows(_SIDE)]
        for layers, (window, dates) in zip(work.map(task, pieces), pieces):
            for target, layer in zip((sink, uncertainty), layers):
                for band, values in zip(range(header.count)[dates], layer):
                    if target is not None:
                        target.write(band, window, values.reshape(window.shape))

    def _compute(self, spread_factor: float | None, piece: Piece) -> np.ndarray:
        """The mean and perhaps the spread, as (layer, date, pixel)."""
        window, dates = piece
        bands = range(self.header.count)[dates]
        height = 0.0 if self.dem is None else self.dem.read(0, window)
        sites = Sites.of_pixels(self.header.grid, window, height)
        raster = None if self.raster is None else self.raster.read_bands(bands, window).reshape(len(bands), -1)
        wanted = np.isfinite(sites.height) if raster is None else np.isfinite(raster).any(axis=0)
        wanted &= np.isfinite(sites.position[:, 0])
        layers = np.full((1 if spread_factor is None else 2, len(bands), len(sites)), np.nan, np.float32)
        if not wanted.any():
            return layers
        place = slice(None) if wanted.all() else wanted
        sites, drift = sites[place].with_heights_from(self.model.kriging.sites), None
        if raster is not None:
            ground = sites.height
            if self.raster_heights is not None:
                ground = or_else(self.raster_heights.read(0, window).ravel()[place], ground)
            drift = ExternalDrift(raster[:, place], ground)
        mean, spread = self.model.predict(sites, dates, drift, spread=spread_factor is not None)
        # Where no gauge reported, the raster stands.
        layers[0][:, place] = mean if drift is None else or_else(mean, drift.values)
        if spread is not None:
            layers[1][:, place] = np.where(np.isnan(mean), np.nan, spread * spread_factor)
        return layers
