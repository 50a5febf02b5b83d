"""A small month or two like the North China paper's, written as files. Rain follows NDVI, height and longitude."""

import numpy as np
from landscapes import NORTH, WEST, block_means, hills, smooth_noise
from raster_files import write_raster

FACTOR = 5
SHAPE = (80, 90)
MONTHS = ["2006-05", "2006-06"]


def write(path, values, size=1000, **options):
    return write_raster(path, values, **{"west": WEST, "north": NORTH, "size": size, **options})


def scene(folder, months=MONTHS):
    """The fine truth, and the parameters of `downscaleraster`."""

    def monthly(sigma, seed):
        return np.array([smooth_noise(SHAPE, sigma, seed + month) for month in range(len(months))])

    dem, ndvi = hills(SHAPE), (0.5 + 0.15 * monthly(3, 10)).clip(0.05, 0.95).round(4)
    night = 8 + 2 * monthly(4, 20)
    day = night + 15 + 3 * monthly(4, 30)
    truth = 200 * ndvi + 0.03 * dem + np.linspace(0, 30, SHAPE[1])
    ndvi[:, 30:33, 40:47] = -0.1  # a lake
    dated = {"labels": months}
    return truth, {
        "INPUT": write(folder / "rain.tif", block_means(truth, FACTOR), 1000 * FACTOR, unit="mm", **dated),
        "DEM": write(folder / "dem.tif", dem),
        "NDVI": write(folder / "ndvi.tif", ndvi, **dated),
        "LST_DAY": write(folder / "day.tif", day + 273.15, unit="K", **dated),
        "LST_NIGHT": write(folder / "night.tif", night + 273.15, unit="K", **dated),
    }


def gauges(folder, truth, months=MONTHS, count=40):
    """Parameters for gauges that read `truth` exactly, and their rows and columns."""
    rows, columns = np.unravel_index(np.random.default_rng(0).choice(truth[0].size, count, replace=False), SHAPE)
    lines = [
        f"g{index},{WEST + 1000 * column + 500},{NORTH - 1000 * row - 500},{month},{truth[band, row, column]}"
        for index, (row, column) in enumerate(zip(rows, columns))
        for band, month in enumerate(months)
    ]
    (folder / "gauges.csv").write_text("\n".join(["station,x,y,date,rain_mm", *lines]))
    return {"OBSERVATIONS": folder / "gauges.csv"}, (rows, columns)
