"""One check sees every value, wherever it is read, and no cut or order changes what it does."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_all_start_methods, get_context

import numpy as np
import pytest
from grid_files import LATITUDES, LONGITUDES, time_axis, write_netcdf, write_packed, write_series
from raster_files import read_raster, write_raster

from climate_downscaling.core import api
from climate_downscaling.core.data.grid import Bounds
from climate_downscaling.core.io.grids import Reading, open_stack
from climate_downscaling.core.io.grids.rasters import Bands

DAYS = [str(day) for day in np.arange("2020-01-01", "2020-03-01", dtype="M8[D]")]


def everything(stack):
    return stack.read_bands(range(stack.count), stack.grid.full)


@pytest.fixture
def tmax(tmp_path):
    values = np.random.default_rng(0).uniform(15, 20, (60, 6, 6))
    values[7, 2:4, 2:4] = -99
    return write_raster(tmp_path / "tmax.tif", values, west=10, north=50, size=0.1, labels=DAYS, unit="degC")


def test_a_fill_in_one_band_never_reaches_a_map(run, log, tmax, tmp_path):
    heights = np.random.default_rng(1).uniform(100, 600, (30, 30))
    dem = write_raster(tmp_path / "dem.tif", heights, west=10, north=50, size=0.02)
    run("downscaleraster", INPUT=tmax, DEM=dem, START=DAYS[6], END=DAYS[8], OUTPUT=tmp_path / "out.tif")
    assert np.nanmin(read_raster(tmp_path / "out.tif")) > 0
    (warning,) = (text for text in log.warnings if "-99" in text)
    assert "has 4 " in warning and "2020-01-08" in warning


def test_the_warning_comes_back_from_another_process_into_the_report(tmax, tmp_path):
    if "fork" not in get_all_start_methods():
        pytest.skip("Workers could not import the plugin.")
    with ProcessPoolExecutor(1, get_context("fork")) as executor:
        result = api.import_grid(tmax, output=tmp_path / "out.tif", report=tmp_path / "out.html", executor=executor)
    assert len(result.warnings) == 1 and "has 4 " in result.warnings[0]
    assert "(-99)" in result.report.read_text() and "<svg" in result.report.read_text()


def test_what_may_be_either_is_kept_and_named(tmp_path):
    path = write_series(tmp_path / "x.nc", np.full((2, 3, 4), 999.0), time_axis([0, 31]), units="mm")
    result = api.import_grid(path, output=tmp_path / "out.tif")
    assert np.all(read_raster(result.output) == 999) and "24 values of 999" in result.warnings[0]


@pytest.mark.parametrize(
    ("name", "unit", "days", "usual", "kept", "dropped"),
    [
        ("pr", "mm", [0, 1], 5, 1825, 8888),
        ("pr", "mm", [0, 31], 100, 9300, 9999),
        ("pr", "kg m-2 s-1", [0, 1], 1e-5, 0.02, -1e-3),
        ("lst", "K", [0, 1], 290, 175.5, 0),
        ("lst", "degC", [0, 1], 20, 80.8, 99.9),
        ("evspsbl", "mm", [0, 1], 2, -3, -9999),
    ],
)
def test_records_stay_and_codes_go(tmp_path, name, unit, days, usual, kept, dropped):
    values = np.full((2, 3, 4), float(usual))
    values[0, 1, 1], values[1, 1, 2] = kept, dropped
    stack = open_stack(write_series(tmp_path / "x.nc", values, time_axis(days), name, units=unit))
    assert np.argwhere(np.isnan(everything(stack))).tolist() == [[1, 1, 2]]


@pytest.mark.parametrize(("name", "variable"), [("pr_change.nc", "auto"), ("x.nc", "other")])
def test_changes_stay_data(tmp_path, name, variable):
    values = np.random.default_rng(0).normal(10, 8, (2, 3, 4)).astype(np.float32)
    values[0, 0, 0] = -99
    path = write_series(tmp_path / name, values, time_axis([0, 1]), units="mm")
    result = api.import_grid(path, variable=variable, output=tmp_path / "out.tif")
    np.testing.assert_array_equal(everything(open_stack(result.output)), values)


def test_a_clip_of_global_days_with_dry_corners_reads_only_its_own_cells(tmp_path, monkeypatch):
    values = np.pad(np.random.default_rng(0).uniform(5, 9, (5, 16, 34)), ((0, 0), (1, 1), (1, 1)))
    path, windows, read = (
        write_packed(tmp_path / "rain.tif", values, west=-180, north=90, size=10),
        [],
        Bands.read_bands,
    )
    monkeypatch.setattr(Bands, "read_bands", lambda *given: windows.append(given[2]) or read(*given))
    everything(open_stack(path, reading=Reading(extent=Bounds(0, 0, 20, 20))))
    assert set(windows) == {(7, 18, 2, 2)}


def awkward_values(random, usual):
    values = random.gamma(0.6, usual, (72, 12, 16)) * (random.random((72, 1, 1)) < 0.6)
    values[:, :5, :6] = 0
    strays = random.random(values.shape) < 0.01
    return np.where(strays, random.choice([-9999, -99, -1, 255, 999, 9999, 1e30], values.shape), values)


@pytest.mark.parametrize("seed", range(8))
def test_a_cut_never_changes_a_value(tmp_path, seed):
    random = np.random.default_rng(seed)
    name, unit = [("pr", "mm/hr"), ("tp", "m"), ("v", ""), ("tas", "degC")][seed % 4]
    values = awkward_values(random, 2)
    if name == "tp":
        values = (values.clip(0, 9) / 1000).reshape(3, 24, 12, 16).cumsum(axis=1).reshape(values.shape)
    axes = {"time": time_axis(1 + np.arange(72), "hours since 2020-01-01")}
    axes |= {"lat": (5 - np.arange(12) / 10, LATITUDES[1]), "lon": (np.arange(16) / 10, LONGITUDES[1])}
    path = write_netcdf(tmp_path / "x.nc", axes, {name: ("time lat lon", values, {"units": unit or "1"})})
    whole = open_stack(path)
    for _ in range(6):
        (top, bottom), (left, right), (first, last) = (np.sort(random.integers(0, n, 2)) for n in (12, 16, 72))
        extent = Bounds(left / 10 - 0.01, 4.99 - bottom / 10, right / 10 + 0.01, 5.01 - top / 10)
        cut = Reading(extent=extent, start=whole.dates.labels[first], end=whole.dates.labels[last])
        expected = everything(whole)[first : last + 1, top : bottom + 1, left : right + 1]
        np.testing.assert_array_equal(everything(open_stack(path, reading=cut)), expected)


@pytest.mark.parametrize("seed", range(6))
def test_the_order_of_bands_does_not_change_what_is_missing(tmp_path, seed):
    random = np.random.default_rng(seed)
    name, values, order = ["rain", "tmax", "x"][seed % 3], awkward_values(random, 5), random.permutation(72)
    if seed > 2:
        values[1:, 0], values[1:, :, 0], values[1:, -1] = 0, 0, 0
    missing = []
    for folder, bands in (("a", values), ("b", values[order])):
        (tmp_path / folder).mkdir()
        missing.append(np.isnan(everything(open_stack(write_packed(tmp_path / folder / f"{name}.tif", bands)))))
    assert missing[0].any()
    np.testing.assert_array_equal(missing[0][order], missing[1])
