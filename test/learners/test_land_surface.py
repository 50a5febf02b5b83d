import numpy as np
import pytest
from grid_files import write_packed
from north_china_scene import WEST, write
from osgeo import gdal
from qgis.core import QgsProcessingException
from raster_files import band_labels, read_raster

NDVI = np.array([[-0.15, -0.0001, 0, 0.0001], [0.1999, 0.2, 0.55, 1]])


def stored_as(path, form):
    if form == "plain":
        return write(path, NDVI)
    write_packed(path, np.int16((NDVI * 10_000).round()))
    if form == "tagged":
        dataset = gdal.Open(str(path), gdal.GA_Update)
        dataset.GetRasterBand(1).SetScale(1e-4)
    return path


@pytest.mark.parametrize("threshold", [0, 0.2])
@pytest.mark.parametrize("form", ["plain", "packed", "tagged"])
def test_ndvi_is_masked_however_it_is_stored(run, tmp_path, form, threshold):
    run("maskndvi", INPUT=stored_as(tmp_path / "v.tif", form), THRESHOLD=threshold, OUTPUT=tmp_path / "out.tif")
    expected = np.where(threshold <= NDVI, NDVI, np.nan)
    assert np.allclose(read_raster(tmp_path / "out.tif")[0], expected, atol=1e-6, equal_nan=True)


@pytest.mark.parametrize(("scale", "fill"), [(1, -9999), (1, 255), (10_000, -3000), (10_000, 32_767)])
def test_a_fill_value_over_most_of_the_map_is_not_ndvi(run, tmp_path, scale, fill):
    source = write(tmp_path / "v.tif", np.pad(NDVI * scale, 3, constant_values=fill))
    run("maskndvi", INPUT=source, THRESHOLD=-1, SCALE=1 / scale, OUTPUT=tmp_path / "out.tif")
    expected = np.pad(NDVI, 3, constant_values=np.nan)
    assert np.allclose(read_raster(tmp_path / "out.tif")[0], expected, atol=1e-6, equal_nan=True)


def test_ndvi_in_percent_needs_a_scale(run, tmp_path):
    source = write(tmp_path / "v.tif", NDVI * 100)
    with pytest.raises(QgsProcessingException, match="SCALE"):
        run("maskndvi", INPUT=source, OUTPUT=tmp_path / "out.tif")
    run("maskndvi", INPUT=source, SCALE=0.01, OUTPUT=tmp_path / "out.tif")
    assert read_raster(tmp_path / "out.tif")[0, 1, 2] == pytest.approx(0.55)


def temperatures(path, levels, **options):
    return write(path, np.add.outer(levels, np.arange(12.0).reshape(3, 4)), **options)


def test_the_difference_pairs_dates_and_units_and_reads_back_unchanged(run, log, tmp_path):
    day = temperatures(tmp_path / "day.tif", [300, 305, 310], unit="K", labels=["2006-01", "2006-02", "2006-03"])
    night = temperatures(tmp_path / "night.tif", [20, 10], unit="°C", labels=["2006-03", "2006-02"])
    run("daynightdifference", DAY=day, NIGHT=night, OUTPUT=tmp_path / "out.tif")
    assert band_labels(tmp_path / "out.tif") == ["2006-02", "2006-03"]
    assert "2006-01" in log.warnings[0]
    run("importgrid", INPUT=tmp_path / "out.tif", OUTPUT=tmp_path / "again.tif")
    assert np.allclose(read_raster(tmp_path / "again.tif").T, [21.85, 16.85], atol=1e-3)


@pytest.mark.parametrize(
    ("levels", "options", "message"),
    [
        ([280, 281], {"labels": ["2007-01", "2007-02"]}, "no period in common"),
        ([280, 281, 282], {}, "number of bands"),
        ([5, 6], {"labels": ["2006-01", "2006-02"]}, "same unit"),
        ([280, 281], {"west": WEST + 90_000}, "do not overlap"),
    ],
)
def test_a_night_that_does_not_go_with_the_day(run, tmp_path, levels, options, message):
    day = temperatures(tmp_path / "day.tif", [300, 301], labels=["2006-01", "2006-02"])
    night = temperatures(tmp_path / "night.tif", levels, **options)
    with pytest.raises(QgsProcessingException, match=message):
        run("daynightdifference", DAY=day, NIGHT=night, OUTPUT=tmp_path / "out.tif")
