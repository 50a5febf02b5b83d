import csv
import json

import numpy as np
import pytest
from landscapes import NORTH, WEST
from north_china_scene import MONTHS, gauges, scene
from qgis.core import QgsProcessingException
from raster_files import read_raster


def basins(path, names=("Upper", "<b>Lower</b>")):
    """Two triangles whose edges cut through pixels."""
    corners = np.array([(20_300, -20_700), (34_600, -23_100), (27_200, -31_900), (20_300, -20_700)])
    rings = [(corners + np.array([WEST + shift, NORTH])).tolist() for shift in (0, 9100)]
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for name, ring in zip(names, rings)
    ]
    crs = {"type": "name", "properties": {"name": "EPSG:32633"}}
    path.write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}))
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("merge", [False, True])
def test_a_masked_result_covers_its_polygons_and_the_log_gives_its_size(run, log, tmp_path, merge):
    (truth, inputs), zones = scene(tmp_path), basins(tmp_path / "basins.geojson")
    inputs |= {**gauges(tmp_path, truth)[0], "MERGE": True} if merge else {}
    output = run("downscaleraster", **inputs, MASK=zones, OUTPUT=tmp_path / "out.tif")["OUTPUT"]
    _, height, width = read_raster(output).shape
    assert [line for line in log.lines if " pixels and " in line] == [
        f"The result has {width} × {height} pixels and 2 band(s): 0.0 MB before compression."
    ]
    run("extractseries", INPUT=output, ZONES=zones, OUTPUT=tmp_path / "series.csv")
    assert {float(row["coverage"]) for row in rows_of(tmp_path / "series.csv")} == {1}


def test_the_wide_layout_holds_the_long_ones_values_and_the_report_draws_them(run, tmp_path):
    inputs = {"INPUT": scene(tmp_path)[1]["INPUT"], "ZONES": basins(tmp_path / "basins.geojson")}
    run("extractseries", **inputs, OUTPUT=tmp_path / "long.csv")
    run("extractseries", **inputs, LAYOUT="wide", OUTPUT=tmp_path / "wide.csv", REPORT=tmp_path / "report.html")
    wide = {row.pop("date"): row for row in rows_of(tmp_path / "wide.csv")}
    assert list(wide) == MONTHS
    for row in rows_of(tmp_path / "long.csv"):
        assert wide[row["date"]].pop(row["station"]) == row["value"]
    assert not any(wide.values())
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "covers every zone" in page
    assert "Upper" in page
    assert "<b>Lower" not in page


def test_a_grid_far_finer_than_any_predictor_is_refused_at_once(run, tmp_path):
    with pytest.raises(QgsProcessingException, match="500 times as fine as dem"):
        run("downscaleraster", **scene(tmp_path)[1], RESOLUTION=2, OUTPUT=tmp_path / "out.tif")
