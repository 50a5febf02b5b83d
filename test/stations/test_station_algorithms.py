import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer
from station_climate import moved, predictors, rain, read_rows, temperature, write_long

SAMPLE = Path(__file__).parents[2] / "sample_data" / "projection"
STATIONS = SAMPLE / "stations.csv"


@pytest.fixture
def tables(tmp_path):
    table = predictors(years=3, ids=("007", "<b>x</b>"))
    (tmp_path / "stations.csv").write_text("id,lon,lat\n7,8,45\n<b>x</b>,9,46\n")
    return {
        "PREDICTORS": write_long(tmp_path / "predictors.csv", table),
        "OBSERVATIONS": write_long(tmp_path / "tmax.csv", temperature(table)),
        "STATIONS": tmp_path / "stations.csv",
        "OUTPUT": tmp_path / "out.csv",
    }


def test_downscaling_writes_series_points_importance_and_a_report(run, tables, tmp_path):
    outputs = {"SCORES": tmp_path / "scores.gpkg", "IMPORTANCE": tmp_path / "i.csv", "REPORT": tmp_path / "r.html"}
    results = run("downscalestations", **tables, **outputs, SELECTION="partial", KEEP=2, CALIBRATION_END="2002")

    rows = read_rows(tables["OUTPUT"])
    assert list(rows[0])[:7] == ["station", "date", "observed", "predicted", "split", "lower", "upper"]
    assert {(row["date"][:4], row["split"]) for row in rows} == {
        ("2001", "calibration"),
        ("2002", "calibration"),
        ("2003", "validation"),
    }
    errors = [float(row["predicted"]) - float(row["observed"]) for row in rows[730:1095]]
    scores = {(f["station"], f["period"]): f for f in QgsVectorLayer(results["SCORES"]).getFeatures()}
    assert scores["007", "validation"]["rmse"] == pytest.approx(np.sqrt(np.mean(np.square(errors))), rel=1e-4)
    assert scores["007", "validation"].geometry().asPoint().x() == 8
    assert read_rows(outputs["IMPORTANCE"])[0]["predictor"] == "tas"
    page = outputs["REPORT"].read_text(encoding="utf-8")
    assert "training fit" in page
    assert "<b>x</b>" not in page


@pytest.mark.parametrize(("method", "warming"), [("forest", 4), ("forest", 0), ("linear", 4)])
def test_a_forest_is_said_not_to_follow_warmer_validation_years(run, log, tables, tmp_path, method, warming):
    table = predictors(years=4)
    table.values[:, 0, 0] += warming * (table.dates.year > 2002) + 12 * np.sin(2 * np.pi * table.dates.year_fraction)
    write_long(tables["PREDICTORS"], table)
    write_long(tables["OBSERVATIONS"], temperature(table))
    run("downscalestations", **tables, METHOD=method, TREES=10, CALIBRATION_END="2002")
    assert ("cannot extrapolate" in log.text) == (method == "forest" and warming > 0)


def test_a_record_that_drifts_out_of_its_intervals_gets_no_good_verdict(run, tables, tmp_path):
    observed = temperature(predictors(years=3, ids=("007", "<b>x</b>")))
    observed.values[730:] += 2
    write_long(tables["OBSERVATIONS"], observed)
    run("downscalestations", **tables, METHOD="linear", REPORT=tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "intervals are too narrow at 007" in page
    assert 'class="verdict mixed"' in page


def test_the_default_needs_no_scikit_learn_and_a_forest_names_the_remedy(run, tables, tmp_path, monkeypatch):
    run("downscalestations", **tables)
    with_it = read_rows(tables["OUTPUT"])
    for module in ["sklearn", "sklearn.base", *(name for name in sys.modules if name.startswith("sklearn."))]:
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(QgsProcessingException, match="needs scikit-learn"):
        run("downscalestations", **tables, METHOD="forest")
    run("downscalestations", **tables, REPORT=tmp_path / "r.html")
    assert read_rows(tables["OUTPUT"]) == with_it
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Partial correlation" in page
    assert "With scikit-learn installed" in page

    past = predictors(years=3, ids=("007", "<b>x</b>"), seed=1)
    tables["HISTORICAL"] = write_long(tmp_path / "h.csv", past)
    tables["SCENARIO"] = write_long(tmp_path / "s.csv", moved(past, shift=[4, 0, 0]))
    run("projectstations", **tables, CHANGE=tmp_path / "change.csv", REPORT=tmp_path / "r.html")
    assert float(read_rows(tmp_path / "change.csv")[0]["change"]) == pytest.approx(4, abs=0.3)


def test_cancelling_keeps_the_earlier_output(qgis_app, run, log, tables):
    tables["OUTPUT"].write_text("earlier")
    log.progressChanged.connect(lambda percent: percent > 20 and log.cancel())
    with pytest.raises(QgsProcessingException, match="cancelled"):
        run("downscalestations", **tables, METHOD="linear")
    assert tables["OUTPUT"].read_text() == "earlier"


def test_observations_may_go_by_the_stations_names(run, tables, tmp_path):
    tables["STATIONS"].write_text("id,name,lon,lat\n7,Torino,8,45\n")
    named = replace(temperature(predictors(years=3, ids=("007", "b"))).take([0]), ids=("TORINO",))
    write_long(tables["OBSERVATIONS"], named)
    run("downscalestations", **tables, METHOD="linear", SCORES=tmp_path / "scores.csv")
    assert float(read_rows(tmp_path / "scores.csv")[1]["nse"]) > 0.8


def test_the_rain_report_gives_wet_days_and_heavy_days(run, tables, tmp_path):
    tables["OBSERVATIONS"] = write_long(tmp_path / "rain.csv", rain(predictors(years=3, ids=("007", "b"))).take([0]))
    run("downscalestations", **tables, METHOD="linear", REPORT=tmp_path / "r.html")
    assert "P95, predicted" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_the_comparison_scores_every_model_of_the_paper(run, tables, tmp_path):
    tables["OBSERVATIONS"] = write_long(
        tmp_path / "tmax.csv", temperature(predictors(years=3, ids=("007", "b"))).take([0])
    )
    run("downscalestations", **tables, METHOD="linear", COMPARE=True, TREES=10, SCORES=tmp_path / "scores.csv")
    means = [
        row for row in read_rows(tmp_path / "scores.csv") if (row["station"], row["period"]) == ("all", "validation")
    ]
    paper = {f"{method}-{selection}" for method in ("linear", "ann", "lssvm") for selection in ("partial", "pca")}
    assert {row["subject"] for row in means} == paper | {"forest", "hybrid", "linear"}
    assert all(float(row["nse"]) > 0.7 for row in means)


@pytest.mark.parametrize("fields", ["tas, psl", ["tas", "psl"]])
def test_a_missing_predictor_stops_the_projection_until_it_is_left_out(run, tables, tmp_path, fields):
    past = predictors(years=3, ids=("007", "<b>x</b>"), seed=1, calendar="360_day")
    future = replace(moved(past, shift=[4, 0, 0]), columns=("tas", "psl", "other"))
    tables |= {"HISTORICAL": write_long(tmp_path / "h.csv", past), "SCENARIO": write_long(tmp_path / "s.csv", future)}
    with pytest.raises(QgsProcessingException, match="lacks the predictors noise"):
        run("projectstations", **tables)
    assert not tables["OUTPUT"].exists()

    outputs = {"CHANGE": tmp_path / "change.csv", "REPORT": tmp_path / "r.html"}
    run("projectstations", **tables, **outputs, PREDICTOR_FIELDS=fields, METHOD="forest", TREES=10)
    assert "2001-02-30" in {row["date"] for row in read_rows(tables["OUTPUT"]) if row["run"] == "scenario"}
    assert "cannot extrapolate" in outputs["REPORT"].read_text(encoding="utf-8")


def test_the_ready_made_model_finds_the_warming_planted_in_the_sample(run, tmp_path):
    run(
        "stationprojection",
        REANALYSIS=SAMPLE / "reanalysis.nc",
        HISTORICAL=SAMPLE / "model_historical.nc",
        SCENARIO=SAMPLE / "model_scenario.nc",
        STATIONS=STATIONS,
        OBSERVATIONS=SAMPLE / "tmax.csv",
        **{"project:OUTPUT": tmp_path / "series.csv", "project:CHANGE": tmp_path / "change.csv"},
    )
    assert [float(row["change"]) for row in read_rows(tmp_path / "change.csv")] == pytest.approx([3.5] * 3, abs=0.4)


def test_extracted_rain_is_adjusted_to_the_gauges(run, tmp_path):
    runs = {
        name: run(
            "extractpredictors",
            INPUT=SAMPLE / f"model_{name.lower()}.nc",
            STATIONS=STATIONS,
            OUTPUT=tmp_path / f"{name}.csv",
        )["OUTPUT"]
        for name in ("HISTORICAL", "SCENARIO")
    }
    output = tmp_path / "adjusted.csv"
    run(
        "adjustbias",
        OBSERVATIONS=SAMPLE / "rain.csv",
        **runs,
        VARIABLE="precipitation",
        OUTPUT=output,
        REPORT=tmp_path / "r.html",
    )
    adjusted = np.array([float(row["predicted"]) for row in read_rows(output) if row["station"] == "coast"])
    observed = np.array([float(row["coast"]) for row in read_rows(SAMPLE / "rain.csv")])
    assert np.mean(adjusted > 0) == pytest.approx(np.mean(observed > 0), abs=0.02)
    assert adjusted.mean() / observed.mean() == pytest.approx(0.85, abs=0.12)
