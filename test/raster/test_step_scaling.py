"""`correctresiduals` with days and months."""

import numpy as np
import pytest
from landscapes import block_means, smooth_noise
from north_china_scene import write
from qgis.core import QgsProcessingException
from raster_files import band_labels, read_raster

SHAPE = (20, 30)
DAYS = [str(day) for day in np.arange("2001-01-01", "2001-03-01", dtype="M8[D]")]
MONTHS = ["2001-01", "2001-02"]
WEATHER = np.array([smooth_noise(SHAPE, 4, day) for day in range(len(DAYS))])
RAIN = 8 * np.maximum(WEATHER, 0)
WANTED = 100 + 20 * np.array([smooth_noise(SHAPE, 3, 100 + month) for month in range(2)])


def by_month(values, statistic=np.sum):
    return np.array([statistic(part, axis=0) for part in np.split(values, [31])])


@pytest.fixture
def scale(run, tmp_path):
    def scaled(days, months, sizes=(1000, 1000), unit="mm", labels=DAYS, **more):
        inputs = {"INPUT": write(tmp_path / "days.tif", days, sizes[0], labels=labels, unit=unit)}
        inputs["COARSE"] = write(tmp_path / "months.tif", months, sizes[1], labels=MONTHS, unit=unit)
        output = run("correctresiduals", **inputs, **more, OUTPUT=tmp_path / "out.tif")["OUTPUT"]
        assert band_labels(output) == labels
        return read_raster(output)

    return scaled


@pytest.mark.parametrize("factor", [1, 5])
def test_days_of_rain_add_up_to_the_months_and_keep_their_shares(scale, factor, tmp_path):
    wanted = block_means(WANTED, factor)
    found = scale(RAIN, wanted, (1000, 1000 * factor), FINE_RESIDUALS=tmp_path / "added.tif")
    np.testing.assert_allclose(block_means(by_month(found), factor), wanted, rtol=1e-4)
    np.testing.assert_allclose(found[:31] / found[:31].sum(axis=0), RAIN[:31] / RAIN[:31].sum(axis=0), atol=1e-5)
    np.testing.assert_allclose(read_raster(tmp_path / "added.tif"), by_month(found - RAIN), atol=1e-3)


@pytest.mark.parametrize("factor", [1, 5])
def test_days_of_temperature_are_shifted(scale, factor):
    wanted = block_means(WANTED / 10, factor)
    found = scale(WEATHER, wanted, (1000, 1000 * factor), "°C")
    np.testing.assert_allclose(block_means(by_month(found, np.mean), factor), wanted, atol=1e-4)
    np.testing.assert_allclose(np.diff(found[:31], axis=0), np.diff(WEATHER[:31], axis=0), atol=1e-4)


def test_coarse_days_take_the_pixels_of_finer_months(scale):
    np.testing.assert_allclose(by_month(scale(block_means(RAIN, 5), WANTED, (5000, 1000))), WANTED, rtol=1e-4)


def test_a_place_without_rain_gets_it_when_its_neighbours_do(scale, log):
    days = RAIN.copy()
    days[:, 5:8, 5:8], days[10:20], days[31:] = 0, 0, 0
    found = scale(days, WANTED)
    np.testing.assert_allclose(by_month(found), WANTED, rtol=1e-4)
    assert found[10:20].max() < 1e-6
    assert "dry throughout" in log.text


def test_a_missing_day_is_left_its_share_and_half_a_month_is_not_scaled(scale, log):
    days = np.ones((45, *SHAPE))
    days[3] = np.nan
    found = scale(days, WANTED, labels=DAYS[:45])
    np.testing.assert_allclose(found[0], WANTED[0] / 31, rtol=1e-4)
    assert np.isnan(found[[3, *range(31, 45)]]).all()
    assert "2001-02" in log.warnings[0]


def test_days_beyond_the_months_are_refused(scale):
    with pytest.raises(QgsProcessingException, match="no band for the period 2001-03-01"):
        scale(RAIN, WANTED, labels=[*DAYS[1:], "2001-03-01"])
