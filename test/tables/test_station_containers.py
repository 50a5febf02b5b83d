"""Workbooks with many sheets, stations in NetCDF, and what an import passes on and reports."""

import csv

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import QgsProcessingException
from table_texts import write_workbook

from climate_downscaling.core import api
from climate_downscaling.core.text import DownscalingError


def rows_of(path):
    with open(path, encoding="utf-8-sig") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


def imported(path, **options):
    return {
        (row["station"], row["date"]): float(row["value"])
        for row in rows_of(api.import_stations(path, **options).output)
    }


def sheet(value, year=2010):
    return {"date": ogr.OFTString, "value": ogr.OFTReal}, [[f"{year}-0{month}", value] for month in (1, 2)]


def test_a_sheet_for_each_variable(tmp_path):
    path = tmp_path / "Canta.xlsx"
    write_workbook(path, {"PRECIPITACION DIARIA": sheet(3), "PRESION ATMOSFERICA": sheet(801), "NIEBLA": sheet(1)})
    assert imported(path, name="precipitacion") == {("Canta", "2010-01"): 3, ("Canta", "2010-02"): 3}
    with pytest.raises(DownscalingError, match=r"PRESION ATMOSFERICA, NIEBLA\. Set NAME"):
        imported(path)


def test_a_sheet_for_each_year_serves_every_tool(tmp_path):
    path, fields = tmp_path / "Canta.xlsx", dict.fromkeys(("day", "Jan", "Feb"), ogr.OFTInteger)
    write_workbook(path, {str(year): (fields, [[1, 5, 6], [2, year - 2000, 8]]) for year in (2010, 2011)})
    found = imported(path)
    assert (len(found), found["Canta", "2011-01-02"], found["Canta", "2010-02-01"]) == (8, 11, 6)
    write_workbook(
        path := tmp_path / "Lima.xlsx", {f"Rain {year}": sheet(year - 1980, year) for year in range(1990, 2020)}
    )
    rows = rows_of(api.station_anomalies(path, season="1-2").output)
    assert (len(rows), {row["station"] for row in rows}) == (30, {"Lima"})


def test_stations_may_be_numbered_like_years(tmp_path):
    write_workbook(tmp_path / "book.xlsx", {"1975": sheet(1), "1981": sheet(2)})
    assert {station for station, _ in imported(tmp_path / "book.xlsx")} == {"1975", "1981"}


def write_netcdf(path, sizes, **variables):
    """Each variable is its dimensions, values and attributes."""
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    root = dataset.GetRootGroup()
    axes = {name: root.CreateDimension(name, None, None, size) for name, size in sizes.items()}
    for name, (along, values, attributes) in variables.items():
        is_text = np.array(values).dtype.kind == "U"
        kind = gdal.ExtendedDataType.CreateString() if is_text else gdal.ExtendedDataType.Create(gdal.GDT_Float32)
        array = root.CreateMDArray(name, [axes[axis] for axis in along.split()], kind)
        if not is_text:
            array.SetNoDataValueDouble(-7)
        array.Write(values if is_text else np.array(values, np.float32).tobytes())
        for key, text in attributes.items():
            array.CreateAttribute(key, [], gdal.ExtendedDataType.CreateString()).Write(text)


DAYS, RAIN = {"units": "days since 2020-01-01"}, {"units": "cm"}
NETCDF_LAYOUTS = {
    "stations by time": {"time": ("t", [0, 1], DAYS), "pr": ("site t", [[0.1, 0.2], [0.3, -7]], RAIN)},
    "time by stations": {"time": ("t", [0.5, 1.5], DAYS), "pr": ("t site", [[0.1, 0.3], [0.2, -7]], RAIN)},
    "own times": {"time": ("site t", [[0, 1], [0, -7]], DAYS), "pr": ("site t", [[0.1, 0.2], [0.3, -7]], RAIN)},
    "contiguous": {
        "time": ("obs", [0, 1, 0], DAYS),
        "pr": ("obs", [0.1, 0.2, 0.3], RAIN),
        "size": ("site", [2, 1], {"sample_dimension": "obs"}),
    },
    "indexed": {
        "time": ("obs", [0, 0, 1], DAYS),
        "pr": ("obs", [0.1, 0.3, 0.2], RAIN),
        "owner": ("obs", [0, 1, 0], {"instance_dimension": "site"}),
    },
}


@pytest.mark.parametrize("layout", NETCDF_LAYOUTS)
def test_stations_in_netcdf(tmp_path, layout):
    places = {"label": ("site", ["007", "Nome"], {"cf_role": "timeseries_id"}), "lon": ("site", [10.1, 11], {})}
    places["lat"] = ("site", [50, 51], {})
    write_netcdf(tmp_path / "a.nc", {"site": 2, "t": 2, "obs": 3}, **places, **NETCDF_LAYOUTS[layout])
    assert imported(tmp_path / "a.nc") == {
        ("007", "2020-01-01"): 1,
        ("007", "2020-01-02"): 2,
        ("Nome", "2020-01-01"): 3,
    }
    station = rows_of(api.import_stations(tmp_path / "a.nc", stations=True).stations)[0]
    assert (station["longitude"], station["latitude"]) == ("10.1", "50")


def test_the_calendar_and_the_bounds_of_netcdf_stations_count(tmp_path):
    time = ("t", [59, 60], {"units": "days since 2021-01-01", "calendar": "360_day", "bounds": "edges"})
    arrays = {"time": time, "edges": ("t end", [[58, 59], [59, 60]], {}), "pr": ("t", [1, 2], RAIN)}
    write_netcdf(tmp_path / "a.nc", {"t": 2, "end": 2}, **arrays)
    assert imported(tmp_path / "a.nc") == {("a", "2021-02-29"): 10, ("a", "2021-02-30"): 20}


def test_a_grid_given_as_a_table_is_named(run, tmp_path):
    axes = {"lon": ("lon", [1, 2], {}), "lat": ("lat", [3, 4], {}), "time": ("time", [0], DAYS)}
    write_netcdf(
        tmp_path / "a.nc", {"time": 1, "lat": 2, "lon": 2}, **axes, pr=("time lat lon", np.ones((1, 2, 2)), RAIN)
    )
    with pytest.raises(QgsProcessingException, match=r"a.nc is a grid.*extractseries"):
        run("stationanomalies", OBSERVATIONS=tmp_path / "a.nc", OUTPUT=tmp_path / "out.csv")


def test_an_import_keeps_the_mark_of_filled_values_and_reports_each_change(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.csv").write_text("station,date,rain (cm),filled\n<b>,2020-06,5,0\n<b>,2020-07,6,1\n")
    (tmp_path / "in" / "b.csv").write_text("station,date,rain (cm)\nB,2020-06,7\nB,2020-07,-9999\n")
    run("importstations", FOLDER=tmp_path / "in", OUTPUT=tmp_path / "out.csv", REPORT=tmp_path / "out.html")
    for path in (tmp_path / "out.csv", api.import_stations(tmp_path / "out.csv").output):
        assert [(row["value"], row["filled"]) for row in rows_of(path)] == [("50", "0"), ("60", "1"), ("70", "0")]
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("2 values were read", "from cm to mm", "-9999 is taken", "&lt;b&gt;"))
