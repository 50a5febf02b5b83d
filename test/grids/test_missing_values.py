"""Fill values go, and real zeros stay."""

import numpy as np
import pytest
from grid_files import write_packed

from climate_downscaling.core.io.grids import open_stack

ROWS, COLUMNS = np.mgrid[:40, :50]
NOISE = np.random.default_rng(0).random((40, 50))
STORM = np.maximum(0, 30 - 2 * np.hypot(ROWS - 20, COLUMNS - 25)) * (0.5 + NOISE)
MONTHS = np.arange(1, 7)[:, None, None]


def missing(path, values, **options):
    stack = open_stack(write_packed(path, np.asarray(values, np.float32), **options))
    return np.isnan(stack.read_bands(range(stack.count), stack.grid.full)).reshape(np.shape(values))


@pytest.mark.parametrize(
    ("name", "values", "fill"),
    [
        ("dem", NOISE * 8000, -9999),
        ("dem", NOISE * 3000 - 20, -999),
        ("dem", NOISE * 3000, -32768),
        ("rain", NOISE * 900, 29999),
        ("x", NOISE * 900, 65535),
        ("x", NOISE * 30, -3.4e38),
        ("x", NOISE * 30, np.inf),
        ("x", NOISE * 30 - 10, -8888),
        ("tmax", NOISE * 30, -99),
        ("rain", STORM, -1),
        ("ndvi", NOISE * 1.2 - 0.2, -3000),
    ],
)
def test_undeclared_fills(tmp_path, name, values, fill):
    holes = (ROWS % 9 == 4) & (COLUMNS % 7 == 3)
    np.testing.assert_array_equal(missing(tmp_path / f"{name}.tif", np.where(holes, fill, values)), holes)


def test_a_fill_that_the_sample_did_not_see(tmp_path):
    values = np.ones((1200, 1200)) + np.arange(1200)
    values[7, 7] = -9999
    assert np.argwhere(missing(tmp_path / "x.tif", values, size=0.01)).tolist() == [[7, 7]]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("island", STORM * 50),
        ("rain", STORM * MONTHS),
        ("rain", (STORM * MONTHS)[:, ::4, ::4]),
        ("rain", np.where(COLUMNS < 20, 0, 250 + NOISE * 50) * MONTHS / 6),
        ("dem", np.where(COLUMNS < 10, 0, 500 + NOISE * 900)),
        ("dem", np.where(COLUMNS < 10, -28, NOISE * 2)),
        ("land", STORM > 0),
        ("celsius", np.round(NOISE * 10 - 5) * MONTHS),
        ("ocean", NOISE * -10_900),
        ("dem", np.where(ROWS < 4, 255, NOISE * 60)),
        ("treecover", np.where(STORM == 0, 0, 40 + NOISE * 40)),
        ("rain_anomaly", np.where(ROWS == 0, -99, NOISE * 200 - 99)),
        ("pressure", np.where(ROWS == 0, 99999, 98_000 + NOISE * 4000)),
        ("dry", np.zeros((3, 5, 5))),
    ],
)
def test_real_values_stay(tmp_path, name, values):
    assert not missing(tmp_path / f"{name}.tif", values).any()


@pytest.mark.parametrize(("name", "values"), [("dem", 1500 + NOISE * 900), ("rain", (20 + NOISE * 50) * MONTHS)])
@pytest.mark.parametrize("rim", [(ROWS == 39) | (COLUMNS == 0), STORM == 0])
def test_a_rim_of_zeros(tmp_path, name, values, rim):
    assert np.all(missing(tmp_path / f"{name}.tif", np.where(rim, 0, values), nodata=-9999) == rim)


def test_a_difference_in_kelvin_keeps_its_size(tmp_path):
    stack = open_stack(write_packed(tmp_path / "tas_change.tif", np.array([[0, 12]], np.float32), unit="K"))
    assert stack.read(0, stack.grid.full).tolist() == [[0, 12]]


def test_a_rim_one_pixel_wide_on_a_large_raster(tmp_path):
    values = np.tile(1500 + NOISE * 900, (2, 64))
    values[-1], values[:, 0] = 0, 0
    np.testing.assert_array_equal(missing(tmp_path / "dem.tif", values, size=0.01), values == 0)
