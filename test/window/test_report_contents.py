"""What a raster's report shows first, and what it keeps to itself."""

import html
import re
import shutil

import numpy as np
import pytest
from checkout import ROOT
from osgeo import gdal

from climate_downscaling.core import api
from climate_downscaling.core.report.paths import folder_remover, without_folder

SAMPLE = ROOT / "sample_data"


def text_of(report):
    page = re.sub(r"(?s)<style.*?</style>", "", report.read_text(encoding="utf-8"))
    return html.unescape(re.sub(r"(<[^>]*>\s*)+", " ", page))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE / "appalachians", tmp_path / "Jane's private & data")


def test_the_total_and_the_wettest_date_are_those_of_the_file(folder):
    result = api.downscale_raster(folder / "rain.tif", dem=folder / "dem.tif", end="1999-06", report=True)
    means, text = np.nanmean(gdal.Open(str(result.output)).ReadAsArray(), axis=(1, 2)), text_of(result.report)
    total = re.search(r"Total of the 6 dates, 1999-01 to 1999-06 \(mm\) (\d+)", text)
    assert float(total[1]) == pytest.approx(means.sum(), rel=0.005)
    assert f"Wettest date: 1999-0{means.argmax() + 1}." in text


def test_temperature_has_a_mean_and_a_hottest_date(tmp_path):
    gauges = SAMPLE / "gauges"
    places = {"dem": gauges / "dem.tif", "stations": gauges / "stations.csv"}
    text = text_of(api.interpolate_stations(gauges / "tmax.csv", **places, end="1995-04", report=True).report)
    assert "Mean of 1995-01 to 1995-04" in text
    assert "Hottest date: 1995-04." in text


def test_a_report_lists_the_settings_used_in_words_and_no_folder(qgis_app, run, folder):
    inputs = {"INPUT": folder / "rain.tif", "DEM": folder / "dem.tif", "END": "1999-01", "METHOD": "knn"}
    run("downscaleraster", **inputs, OUTPUT=folder / "fine.tif", REPORT=folder / "window.html")
    arguments = {name.lower(): value for name, value in inputs.items()}
    api.downscale_raster(**arguments, gamma=2, neighbours=5, report=folder / "python.html")
    window, python = text_of(folder / "window.html"), text_of(folder / "python.html")
    assert all(
        words in window for words in ("METHOD Nearest neighbours", "METHOD=knn", "NEIGHBOURS=7", "INPUT=rain.tif")
    )
    assert not re.findall("GAMMA|TREES|TENSION|LAPSE_RATE|DATE_ORDER|DAILY_RAIN", window)
    assert "neighbours=5" in python
    assert "gamma" not in python
    assert not re.findall(rf"private|{re.escape(folder.parent.name)}", window + python)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("/home/jane/my data/rain.gpkg|layername=a/b", "rain.gpkg|layername=a/b"),
        ("/home/jane/models/", "models"),
        (r"C:\Users\jane\rain.tif", "rain.tif"),
        (r"\\server\share\rain.tif", "rain.tif"),
        ('NETCDF:"/home/jane/era5.nc":tp', 'NETCDF:"era5.nc":tp'),
        ("file:///home/jane/rain.csv?delimiter=;", "rain.csv?delimiter=;"),
        ("out/rain.tif", "out/rain.tif"),
        ('PROJCRS["WGS 84 / UTM zone 17N"]', 'PROJCRS["WGS 84 / UTM zone 17N"]'),
        ("mm/day", "mm/day"),
    ],
)
def test_a_source_loses_its_folder(source, shown):
    assert without_folder(source) == shown


def test_running_text_loses_known_folders():
    shorten = folder_remover(["C:/my data/rain.tif", "/data/a.csv"])
    assert shorten(r"Read C:\my data\dem.tif, /data/a.csv and out/data/b.") == "Read dem.tif, a.csv and out/data/b."
