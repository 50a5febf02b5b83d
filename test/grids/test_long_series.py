"""More files than stay open, so that each is opened again to be read."""

import numpy as np
import pytest
from grid_files import LATITUDES, LONGITUDES, ramp, time_axis, write_netcdf

from climate_downscaling.core.io.grids import open_stack


@pytest.mark.parametrize("group", [None, "Grid"])
@pytest.mark.parametrize("kind", [np.float32, np.float64, np.int16])
def test_the_first_read_and_a_later_one_give_what_was_written(tmp_path, group, kind):
    truth = ramp(30, 3, 4)
    truth[:, 1, 2] = np.nan
    for day, values in enumerate(truth):
        stored = np.nan_to_num(2 * values[::-1].T, nan=-7).astype(kind)[None]
        axes = {"time": time_axis([day]), "lon": LONGITUDES, "lat": (LATITUDES[0][::-1], LATITUDES[1])}
        field = ("time lon lat", stored, {"_FillValue": -7, "scale_factor": 0.5, "units": "mm"})
        write_netcdf(tmp_path / f"rain{day:02d}.nc", axes, {"pr": field}, group=group, options=["COMPRESS=DEFLATE"])
    stack = open_stack(tmp_path)
    for _ in range(2):
        np.testing.assert_array_equal(stack.read_bands(range(30), stack.grid.full), truth)
