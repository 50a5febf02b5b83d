import gauge_files as world
import numpy as np
import pytest
from gauge_files import MONTHS, RAIN, TEMPERATURE, gauges, raster, read_rows, summary
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop
from without_qgis import HAS_QGIS

ROWS, COLUMNS = world.places(20)
OBSERVED = RAIN[:, ROWS, COLUMNS]
DAYS = np.arange("2020-01", "2020-07", dtype="M8[D]")
MONTH_OF_DAY = DAYS.astype("M8[M]").astype(int) % 12
DAY_LABELS = DAYS.astype(str).tolist()


@pytest.fixture
def validate(run, tmp_path):
    def scores(rasters, table, **more):
        outputs = {"OUTPUT": tmp_path / "points.csv", "SCORES": tmp_path / "scores.csv"}
        return summary(run("validatestations", INPUT=rasters, OBSERVATIONS=table, **outputs, **more)["SCORES"])

    return scores


def daily(monthly):
    return (monthly.T / np.bincount(MONTH_OF_DAY)).T[MONTH_OF_DAY]


def test_rasters_are_scored_on_the_same_station_dates_and_ranked(validate, tmp_path):
    holed = RAIN + 2
    holed[0, ROWS[0], COLUMNS[0]] = np.nan
    rasters = [raster(tmp_path / "wet.tif", RAIN[1:] * 1.2, MONTHS[1:]), raster(tmp_path / "close.tif", holed)]
    scores = validate(rasters, gauges(tmp_path / "g.csv", ROWS, COLUMNS, OBSERVED), REPORT=tmp_path / "r.html")
    (wet_name, wet), (_, close) = scores.items()
    assert wet["n"] == close["n"] == 100
    assert (close["rmse"], close["bias"], wet["relative_bias"], wet["mae_slope"]) == pytest.approx(
        (2, 2, 0.2, 0.2), 1e-4
    )
    assert close["change_low"] < close["rmse_change"] < close["change_high"] < 0
    periods = {row["period"] for row in read_rows(tmp_path / "scores.csv") if row["subject"] == wet_name}
    assert periods == {"all", *MONTHS[1:], *(f"month 0{month}" for month in range(2, 7))}
    assert len(read_rows(tmp_path / "points.csv")) == 40
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "is closest to these 20 gauges: RMSE 2.00 mm" in page
    assert ("qgis_process run downscaling:validatestations" if HAS_QGIS else "api.validate_stations(") in page


def test_daily_gauges_count_only_in_complete_months(validate, tmp_path, log):
    days = daily(OBSERVED)
    days[40, 3] = np.nan
    (scores,) = validate(
        [raster(tmp_path / "r.tif", RAIN)], gauges(tmp_path / "g.csv", ROWS, COLUMNS, days, DAY_LABELS)
    ).values()
    assert (scores["n"], scores["rmse"]) == pytest.approx((119, 0), abs=1e-4)
    assert "dropped for gaps: 1" in log.text


def test_a_daily_raster_is_summed_to_monthly_gauges(validate, tmp_path):
    days = raster(tmp_path / "r.tif", daily(RAIN)[:-1], DAY_LABELS[:-1])
    (scores,) = validate([days], gauges(tmp_path / "g.csv", ROWS, COLUMNS, OBSERVED)).values()
    assert (scores["n"], scores["rmse"]) == pytest.approx((100, 0), abs=1e-3)


def test_daily_rain_gets_detection_scores(validate, tmp_path):
    days = raster(tmp_path / "r.tif", np.ones(RAIN[:4].shape) * np.reshape([5, 5, 0, 5], (4, 1, 1)), DAY_LABELS[:4])
    table = gauges(tmp_path / "g.csv", ROWS, COLUMNS, np.tile([[3], [0.5], [8], [0]], 20), DAY_LABELS)
    (scores,) = validate([days], table).values()
    assert (scores["pod"], scores["far"], scores["csi"]) == pytest.approx((1 / 2, 2 / 3, 1 / 4))


def test_temperature_is_adjusted_to_the_stations_height(validate, tmp_path, log):
    coarse = raster(tmp_path / "t.tif", world.block_means(TEMPERATURE, 6), unit="degC", pixel=0.06)
    table = gauges(tmp_path / "g.csv", ROWS, COLUMNS, TEMPERATURE[:, ROWS, COLUMNS], heading="tmean")
    (plain,) = validate([coarse], table, DEM=world.dem(tmp_path)).values()
    above = world.HEIGHT[ROWS, COLUMNS] - world.block_means(world.HEIGHT, 6)[ROWS // 6, COLUMNS // 6]
    assert [float(row["height_difference"]) for row in read_rows(tmp_path / "points.csv")] == pytest.approx(
        above, abs=0.1
    )
    assert "above or below their pixel" in log.text
    (adjusted,) = validate([coarse], table, DEM=world.dem(tmp_path), ADJUST_HEIGHT=True, LAPSE_RATE=-5).values()
    assert adjusted["rmse"] < 0.15 < 0.8 < plain["rmse"]


def test_stations_off_the_grid_or_on_nodata_are_named(validate, tmp_path, log):
    holed = RAIN.copy()
    holed[:, ROWS[1], COLUMNS[1]] = np.nan
    table = gauges(tmp_path / "g.csv", [-5, *ROWS[1:]], COLUMNS, OBSERVED)
    (scores,) = validate([raster(tmp_path / "r.tif", holed)], table).values()
    assert scores["n"] == 18 * 6
    assert any("outside" in line and "G0" in line for line in log.warnings)
    assert any("no data" in line and "G1" in line for line in log.warnings)


@pytest.mark.parametrize(
    ("values", "labels", "message"),
    [
        (OBSERVED / 25.4, MONTHS, "units seem to differ.*OBSERVATIONS_UNIT"),
        (OBSERVED, [month.replace("2020", "1998") for month in MONTHS], "1998-01 to 1998-06.*2020-01 to 2020-06"),
    ],
)
def test_gauges_that_cannot_match_stop_the_run(validate, tmp_path, values, labels, message):
    with pytest.raises(QgsProcessingException, match=message):
        validate([raster(tmp_path / "r.tif", RAIN)], gauges(tmp_path / "g.csv", ROWS, COLUMNS, values, labels, "rain"))


def test_the_dialogs_worker_thread_takes_layers_and_reports_their_sources(provider, log, tmp_path):
    path, table = raster(tmp_path / "r.tif", RAIN + 1), gauges(tmp_path / "g.csv", ROWS, COLUMNS, OBSERVED)
    layers = QgsRasterLayer(str(path), "雨 $x^$ <i>"), QgsVectorLayer(str(table), "gauges")
    project, context, results = QgsProject(), QgsProcessingContext(), {}
    project.addMapLayers(layers)
    context.setProject(project)
    parameters = {"INPUT": [layers[0].id()], "OBSERVATIONS": layers[1].id(), "REPORT": str(tmp_path / "r.html")}
    parameters["OUTPUT"] = QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT")
    task, loop = (
        QgsProcessingAlgRunnerTask(provider.algorithm("validatestations"), parameters, context, log),
        QEventLoop(),
    )
    task.executed.connect(lambda _, outputs: (results.update(outputs), loop.quit()))
    QgsApplication.taskManager().addTask(task)
    loop.exec()
    assert results["RMSE"] == pytest.approx(1, abs=1e-4)
    assert context.getMapLayer(results["OUTPUT"]).featureCount() == 20
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "INPUT=r.tif" in page
    assert "雨 $x^$ &lt;i&gt; has an RMSE of 1.00 mm" in page
