"""Gauges merged into a raster."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ...data.grid import Grid
from ...data.stack import Sink, Stack
from ...data.variables import STANDARD_LAPSE_RATE, Variable
from ...scores.comparison import Comparison
from ...spatial.crs import pixel_metres
from ...spatial.kriging_choice import Choice
from ...spatial.resample import footprint, on_grid
from ...spatial.sampling import sample
from ...text import DownscalingError
from ...work import Work
from .comparison import GAUGES_ALONE, INPUT, MERGED, compare
from .gauges import Gauges
from .heights import check_dem, check_near
from .matching import sample_at
from .model import ExternalDrift, GaugeModel, calibrate
from .placing import map_header, name_outliers, or_else, sites_and_pixels
from .record import gauges_within
from .region import raster_around, raster_ground
from .surface import Surface

_FINE_METRES = 1000.0

# Pixels are split only if the DEM covers this share of the raster, or if the result has no more values than this.
_LEAST_COVERED, _MOST_VALUES = 0.25, 50_000_000


@dataclass(frozen=True, eq=False)
class GaugeMap:
    """How a map did at gauges left out. Arrays are shaped like the values of the gauges that were given."""

    left_out: np.ndarray
    spread: np.ndarray
    choice: Choice


def merge_gauges(
    stack: Stack,
    gauges: Gauges,
    sink: Sink,
    work: Work,
    *,
    dem: Stack | None = None,
    uncertainty: Sink | None = None,
    grid: Grid | None = None,
    lapse_rate: float = STANDARD_LAPSE_RATE,
) -> GaugeMap:
    """Write `stack` corrected by gauges that were matched to it, on its own grid or on `grid`.

    `left_out` is what the map would show at each gauge's pixel had that gauge not existed.
    """
    check_can_merge(stack, gauges)
    grid = grid or stack.grid
    raster = on_grid(stack, grid)
    at_gauges = sample_at(gauges, stack, work.part(0, 0.05))
    if grid != stack.grid:
        # Gauges beyond the output's edge still help.
        at_gauges = or_else(sample(raster, gauges.network, work=work.part(0.05, 0.1)), at_gauges)
    usable = np.isfinite(gauges.values + at_gauges)
    used = replace(gauges, values=np.where(usable, gauges.values, np.nan)).take(usable.any(axis=0))
    sites, pixels = sites_and_pixels(used.network, dem, grid, work)
    heights, ground = None, pixels.height
    if dem is not None and grid != stack.grid and gauges.variable is Variable.TEMPERATURE:
        heights = raster_ground(stack, dem, grid, used.network, lapse_rate)
        ground = or_else(sample(heights, used.network)[0], ground)
    drift = ExternalDrift(at_gauges[:, usable.any(axis=0)], ground)
    model = GaugeModel.fit(used, sites, drift, lapse_rate, work.part(0.1, 0.25), raster_around(stack, dem, used))
    mean, spread = model.leave_one_out(pixels, drift, work.part(0.25, 0.3))
    factor, factors = calibrate(used.values, mean, spread, model.spot)
    # Without a date's only gauge, the raster would stand.
    mean = np.where(np.isfinite(used.values), or_else(mean, drift.values), np.nan)
    name_outliers(used, mean, spread * factor, work)
    work.info(
        "Beyond {km:.0f} km from the nearest gauge, the map fades back to the raster.", km=model.fade_distance / 1000
    )
    if used.empty_dates:
        work.warn("No gauge has a value on these dates, so the raster stands on them: {dates}.", dates=used.empty_dates)

    header = map_header(raster.header, used, model.predict(pixels, slice(None), drift).mean, mean)
    surface = Surface(model, header, None if dem is None else on_grid(dem, grid), raster, heights)
    surface.write(sink, uncertainty, factor, work.part(0.3, 1))
    left_out, spreads = np.full((2, *gauges.values.shape), np.nan)
    left_out[:, usable.any(axis=0)], spreads[:, usable.any(axis=0)] = mean, spread * factors
    return GaugeMap(left_out, spreads, model.kriging.choice)


def check_can_merge(stack: Stack, gauges: Gauges) -> None:
    """Call it early, if making the stack takes long."""
    if stack.dates is not None and gauges.dates is not None and not np.array_equal(gauges.dates.keys, stack.dates.keys):
        raise DownscalingError(
            "{gauges} has a longer step than {raster}. Bring the raster to that step with aggregatetime first.",
            gauges=gauges.name,
            raster=stack.name,
        )
    within = gauges_within(stack.header, gauges.network)
    if within.any():
        raise DownscalingError(
            "{name} was already made from these gauges: {ids}. Merge all gauges into the original raster in one run.",
            name=stack.name,
            ids=gauges.named(within),
        )


def gauges_alone(
    gauges: Gauges, grid: Grid, dem: Stack | None, work: Work, lapse_rate: float = STANDARD_LAPSE_RATE
) -> np.ndarray:
    """Leave-one-out values at the gauges' pixels with no raster: what merging has to beat."""
    sites, pixels = sites_and_pixels(gauges.network, dem, grid, Work())
    model = GaugeModel.fit(gauges, sites, None, lapse_rate, work.part(0, 0.7))
    return model.leave_one_out(pixels, None, work.part(0.7, 1))[0]


def merging_grid(stack: Stack, dem: Stack | None, work: Work) -> Grid:
    """All of the stack's grid. Pixels too wide to carry a finer DEM's heights are split to about 1 km."""
    grid = stack.grid
    if dem is None:
        return grid
    parts = round(max(pixel_metres(grid)) / max(*pixel_metres(dem.grid), _FINE_METRES * 0.92))
    if parts < 3:
        return grid
    covered = (footprint(dem.grid, grid) or grid.full).clipped(grid.full)
    if (
        covered.height * covered.width < _LEAST_COVERED * grid.size
        and grid.size * parts**2 * stack.count > _MOST_VALUES
    ):
        work.warn(
            "{name} is far larger than the DEM, so it keeps its wide pixels. "
            "For a map that follows the terrain, give the DEM as GRID too.",
            name=stack.name,
        )
        return grid
    work.warn(
        "Each pixel of {name} is split into {parts} × {parts} to follow the DEM. "
        "To keep its grid, give the raster as GRID too.",
        name=stack.name,
        parts=parts,
    )
    width, height = grid.pixel_width / parts, grid.pixel_height / parts
    return replace(grid, pixel_width=width, pixel_height=height, width=grid.width * parts, height=grid.height * parts)


def merge_and_compare(
    stack: Stack,
    gauges: Gauges,
    sink: Sink,
    work: Work,
    *,
    dem: Stack | None = None,
    uncertainty: Sink | None = None,
    grid: Grid | None = None,
    lapse_rate: float = STANDARD_LAPSE_RATE,
    seed: int = 1,
) -> tuple[Comparison, Choice]:
    """Merge, and score the result beside the raster alone and the gauges alone."""
    check_can_merge(stack, gauges)
    if dem is not None:
        check_dem(dem, gauges.network)
    grid = grid or merging_grid(stack, dem, work)
    check_near(grid, gauges.network, "GRID")
    before = sample_at(gauges, stack, work.part(0, 0.05))
    merged = merge_gauges(
        stack, gauges, sink, work.part(0.05, 0.9), dem=dem, uncertainty=uncertainty, grid=grid, lapse_rate=lapse_rate
    )
    alone = gauges_alone(gauges, grid, dem, work.part(0.9, 1), lapse_rate)
    subjects = {INPUT: before, GAUGES_ALONE: alone, MERGED: merged.left_out}
    if np.isnan(alone).all():
        del subjects[GAUGES_ALONE]
    return compare(gauges, subjects, work.part(1, 1), spreads={MERGED: merged.spread}, seed=seed), merged.choice
