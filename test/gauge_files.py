"""A small mountain range with a known climate, and gauges in it."""

import csv

import numpy as np
from raster_files import write_raster

WEST, NORTH, PIXEL, SIDE = 10.0, 47.0, 0.01, 60
MONTHS = [f"2020-{month:02d}" for month in range(1, 7)]

_ROWS, _COLUMNS = np.mgrid[:SIDE, :SIDE]
_PHASE = np.arange(len(MONTHS))[:, None, None]
HEIGHT = 1200 + 700 * np.sin(_ROWS / 3) * np.cos(_COLUMNS / 4)
RAIN = (6 + 2 * np.sin(_COLUMNS / 9 + _PHASE) + np.cos(_ROWS / 7 - _PHASE) + HEIGHT / 600) ** 2
TEMPERATURE = 10 + 2 * _PHASE + np.sin(_COLUMNS / 12 + _PHASE) - 0.005 * HEIGHT


def raster(path, values, labels=MONTHS, unit="mm", pixel=PIXEL):
    return write_raster(path, values, west=WEST, north=NORTH, size=pixel, crs="EPSG:4326", labels=labels, unit=unit)


def dem(folder, values=HEIGHT):
    return raster(folder / "dem.tif", values, labels=(), unit="m")


def block_means(values, size):
    return values.reshape(*values.shape[:-2], SIDE // size, size, SIDE // size, size).mean(axis=(-3, -1))


def places(count, seed=0):
    """Rows and columns of distinct pixels."""
    return np.unravel_index(np.random.default_rng(seed).choice(SIDE**2, count, replace=False), (SIDE, SIDE))


def gauges(path, rows, columns, values, labels=MONTHS, heading="precip_mm", ids=None):
    """A long table, with coordinates, of (date, gauge) values."""
    ids = ids or [f"G{index}" for index in range(len(rows))]
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["station", "lon", "lat", "elevation", "date", heading])
        for name, row, column, record in zip(ids, rows, columns, np.transpose(values)):
            place = [WEST + (column + 0.5) * PIXEL, NORTH - (row + 0.5) * PIXEL, HEIGHT[row % SIDE, column % SIDE]]
            table.writerows([name, *place, *cell] for cell in zip(labels, record) if np.isfinite(cell[1]))
    return path


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


def summary(path):
    """The numbers of each subject's summary row."""
    rows = [row for row in read_rows(path) if row["scope"] == row["period"] == "all"]
    text = ("subject", "station", "period", "scope")
    return {row["subject"]: {key: float(cell) for key, cell in row.items() if cell and key not in text} for row in rows}
