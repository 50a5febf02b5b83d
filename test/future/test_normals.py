import numpy as np
import pytest
from qgis.core import QgsProcessingException
from raster_files import band_labels, read_raster, write_raster

from climate_downscaling.core.io.grids import open_stack


def daily_rain(path, months=range(1, 13)):
    """Each day of 2001 has 1 mm, of 2002 2 mm, and so on to 2006."""
    days = np.arange("2001-01-01", "2007-01-01", dtype="M8[D]")
    days = days[np.isin(days.astype("M8[M]").astype(int) % 12 + 1, months)]
    values = (days.astype("M8[Y]").astype(int) - 30.0)[:, None, None] * np.ones((1, 2))
    values[:400, 0, 1] = np.nan
    return write_raster(path, values, west=0, north=0, size=10, labels=days.astype(str).tolist(), unit="mm")


def test_normals_are_mean_monthly_totals_of_the_chosen_years(run, tmp_path):
    rain, out = daily_rain(tmp_path / "rain.tif"), tmp_path / "out.tif"
    run("aggregatetime", INPUT=rain, PERIOD="normals", START=2002, END=2004, OUTPUT=out)
    values = read_raster(out)
    assert band_labels(out) == [f"--{month:02d}" for month in range(1, 13)]
    assert values[:2, 0, 0] == pytest.approx([3 * 31, (2 * 28 + 3 * 28 + 4 * 29) / 3])
    assert np.isnan(values[:3, 0, 1]).tolist() == [True, True, False]  # two years of three make no normal
    assert open_stack(out).header.origin.period == ("2002-01", "2004-12")


def test_months_and_years_that_the_input_lacks_are_not_made_up(run, log, tmp_path):
    rain, out = daily_rain(tmp_path / "rain.tif", [12, 1, 2]), tmp_path / "out.tif"
    run("aggregatetime", INPUT=rain, PERIOD="normals", START="1991", END="2020", OUTPUT=out)
    assert band_labels(out) == ["--01", "--02", "--12"]
    assert "2001-01 to 2006-12 only" in log.warnings[-1]
    with pytest.raises(QgsProcessingException, match="covers 2001-01 to 2006-12"):
        run("aggregatetime", INPUT=rain, PERIOD="normals", START="1961", END="1990", OUTPUT=out)


def test_start_and_end_choose_other_periods_too(run, tmp_path):
    rain, out = daily_rain(tmp_path / "rain.tif"), tmp_path / "out.tif"
    run("aggregatetime", INPUT=rain, PERIOD="season", START="2002-12", END="2002-12", OUTPUT=out)
    assert read_raster(out)[:, 0, 0].tolist() == [2 * 31 + 3 * 59]
