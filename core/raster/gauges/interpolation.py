"""Maps from stations alone."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...data.grid import Grid
from ...data.possible import possible_series
from ...data.stack import Header, Sink, Stack
from ...data.stations import Network, Series
from ...data.variables import STANDARD_LAPSE_RATE, Variable
from ...scores.comparison import Comparison
from ...spatial.inverse_distance import inverse_distance
from ...spatial.kriging_choice import Choice
from ...spatial.resample import on_grid
from ...spatial.sampling import pixels_at
from ...work import Work
from .comparison import AT_PIXEL, INTERPOLATED, INVERSE_DISTANCE, compare
from .gauges import Gauges
from .heights import check_dem, check_near
from .matching import with_elevations
from .model import GaugeModel, calibrate
from .placing import map_header, name_outliers, sites_and_pixels
from .surface import Surface


def interpolate_gauges(
    network: Network,
    series: Series,
    variable: Variable,
    dem: Stack,
    sink: Sink,
    work: Work,
    *,
    uncertainty: Sink | None = None,
    grid: Grid | None = None,
    lapse_rate: float = STANDARD_LAPSE_RATE,
    seed: int = 1,
) -> tuple[Comparison, Choice]:
    """Write a map for each date of `series`, and score it beside inverse distance. Stations off the grid count too."""
    check_dem(dem, network)
    grid, series = grid or dem.grid, possible_series(series, variable, work)
    check_near(grid, network, "GRID")
    gauges = Gauges.of(with_elevations(network, dem), series)
    gauges = gauges.take(np.isfinite(gauges.values).any(axis=0))
    outside = pixels_at(grid, gauges.network)[0] < 0
    if outside.any():
        work.warn("These stations lie outside the map, and are used all the same: {ids}.", ids=gauges.named(outside))
    sites, pixels = sites_and_pixels(gauges.network, dem, grid, work)
    model = GaugeModel.fit(gauges, sites, None, lapse_rate, work.part(0, 0.15))
    mean, spread = model.leave_one_out(sites, None, work.part(0.15, 0.2))
    at_pixel = model.leave_one_out(pixels, None, work.part(0.2, 0.25))[0]
    factor, factors = calibrate(gauges.values, mean, spread, model.spot)
    name_outliers(gauges, mean, spread * factor, work)
    if gauges.empty_dates:
        work.warn("No station has a value on these dates, so their bands are empty: {dates}.", dates=gauges.empty_dates)

    plain = Header(series.name, grid, len(series.values), series.dates, series.unit, series.quantity)
    plain = replace(plain, cell_method=series.cell_method, origin=series.origin)
    header = map_header(plain, gauges, model.predict(pixels, slice(None), None).mean, at_pixel)
    Surface(model, header, on_grid(dem, grid)).write(sink, uncertainty, factor, work.part(0.25, 1))
    baseline = inverse_distance(model.kriging.sites, model.by_spot(gauges.values), None, variable, lapse_rate)
    baseline = baseline[:, model.spot]
    subjects = {INVERSE_DISTANCE: baseline, INTERPOLATED: mean, AT_PIXEL: at_pixel}
    comparison = compare(gauges, subjects, work.part(1, 1), spreads={INTERPOLATED: spread * factors}, seed=seed)
    return comparison, model.kriging.choice
