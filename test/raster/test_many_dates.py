"""Dates that are worked out together give what each gives alone."""

import numpy as np
import pytest
from landscapes import RAIN, TEMPERATURE, block_means, fine, hills, smooth_noise, stack

from climate_downscaling.core.data.dates import Dates
from climate_downscaling.core.data.stack import ArraySink
from climate_downscaling.core.raster import pipeline
from climate_downscaling.core.raster.correction import Conserving
from climate_downscaling.core.raster.pipeline import Settings, downscale
from climate_downscaling.core.raster.radial_correction import Spline

SHAPE = (50, 60)
DAYS = Dates.from_iso([str(day) for day in np.arange("2001-01-25", "2001-02-08", dtype="M8[D]")])
DEM = hills(SHAPE)


@pytest.mark.parametrize(
    ("variable", "correction"), [(RAIN, Conserving()), (TEMPERATURE, Conserving()), (RAIN, Spline())]
)
def test_a_run_split_by_date_equals_one_run(variable, correction, monkeypatch):
    weather = np.array([smooth_noise(SHAPE, 3 + day, day) - 0.3 * day + 1 for day in range(len(DAYS))])
    truth = np.maximum(weather, 0) ** 2 * DEM / 200 if variable is RAIN else weather + DEM * weather[:, :1, :1] / 200
    values = block_means(truth, 5)
    values[[2, 5], 3:5, 4:7], values[3], values[4] = np.nan, np.nan, 2
    land = np.where(smooth_noise(SHAPE, 9, 3) > -1.2, 1, np.nan)
    monthly = [smooth_noise(SHAPE, 3, month) * land for month in (40, 41)]
    predictors = [fine(DEM * land, role="dem"), fine(np.array(monthly), dates=Dates.from_iso(["2001-01", "2001-02"]))]

    def outputs(**dates):
        sinks = ArraySink(), ArraySink()
        settings = Settings(variable, correction=correction, **dates)
        downscale(stack(values, 5000, dates=DAYS), predictors, sinks[0], settings, uncertainty=sinks[1])
        return np.array([sink.stack.values for sink in sinks])

    together = outputs()
    assert np.isfinite(together).mean() > 0.7
    np.testing.assert_array_equal(outputs(start="2001-01-27", end="2001-02-03"), together[:, 2:10])
    monkeypatch.setattr(pipeline, "_TASK_CELLS", 1)
    np.testing.assert_array_equal(outputs(), together)
