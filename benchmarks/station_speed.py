"""Speed and memory of station downscaling at the paper's size, on simulated tables.

python benchmarks/station_speed.py [speed] [lssvm] [width]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import best_seconds, print_table, run_algorithm
from scipy.signal import lfilter
from stations import HEADER, paper_forest

PAPER_STATIONS, PAPER_PREDICTORS, PAPER_DAYS, PAPER_CALIBRATION_DAYS = 61, 26, 16436, 11322


def write_paper_size(folder, stations):
    """Simulated tables of the paper's shape. Returns the values of the last station."""
    random, labels = (
        np.random.default_rng(0),
        (np.datetime64("1961-01-01") + np.arange(PAPER_DAYS)).astype(str).tolist(),
    )
    season, row = np.cos(2 * np.pi * np.arange(PAPER_DAYS) / 365.25), "%s,%s" + ",%.5g" * PAPER_PREDICTORS + "\n"
    with (folder / "predictors.csv").open("w") as predictors, (folder / "tmean.csv").open("w") as observations:
        predictors.write(",".join(["station", "date", "tas", *(f"p{n}" for n in range(1, PAPER_PREDICTORS))]) + "\n")
        observations.write("station,date,tmean\n")
        for station in range(stations):
            weather = lfilter([0.7], [1, -0.7], random.normal(size=(PAPER_DAYS, PAPER_PREDICTORS)), axis=0)
            x = weather + 0.6 * weather[:, :1] - season[:, None]
            x[:, 0] = 20 + 4 * x[:, 0]
            y = x[:, 0] + x[:, 1] * np.tanh(x[:, 2]) + 0.5 * x[:, 3] + random.normal(size=PAPER_DAYS)
            predictors.writelines(row % (station, date, *values) for date, values in zip(labels, x.tolist()))
            observations.writelines(f"{station},{date},{value:.1f}\n" for date, value in zip(labels, y.tolist()))
    return x, y


def run_paper_size(stations, **options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sample = write_paper_size(folder, stations)
        tables = {"PREDICTORS": folder / "predictors.csv", "OBSERVATIONS": folder / "tmean.csv"}
        return run_algorithm(
            "downscalestations", **tables, CALIBRATION_END=1991, OUTPUT=folder / "out.csv", **options
        ), sample


def speed():
    """Our whole `qgis_process` run, against the forests' fit and prediction alone, timed on one station."""
    run, (x, y) = run_paper_size(PAPER_STATIONS)
    forests = PAPER_STATIONS * best_seconds(
        lambda: paper_forest().fit(x[:PAPER_CALIBRATION_DAYS], y[:PAPER_CALIBRATION_DAYS]).predict(x), 2
    )
    yield (
        "The paper's size: speed over its forests",
        f"{forests / run.seconds:.1f} ({run.seconds:.0f} s against {forests:.0f} s)",
    )
    yield "The paper's size: peak memory", f"{run.megabytes:.0f} MB"


def lssvm():
    run, _ = run_paper_size(1, METHOD="lssvm")
    yield "`lssvm` on 11,322 days: peak memory", f"{run.megabytes:.0f} MB, in {run.seconds:.0f} s"


def width():
    """One station and 1,096 days. Five of the predictors matter, and the noise is 1."""
    random, labels = np.random.default_rng(0), (np.datetime64("2000-01-01") + np.arange(1096)).astype(str)
    for count in (100, 400, 1000):
        x = lfilter([0.7], [1, -0.7], random.normal(size=(len(labels), count)), axis=0)
        y = 15 + x[:, :5] @ [3, 2, 1, 1, 1] + random.normal(size=len(labels))
        with tempfile.TemporaryDirectory() as name:
            files = {key: Path(name) / f"{key}.csv" for key in ("PREDICTORS", "OBSERVATIONS", "OUTPUT", "SCORES")}
            dates = pd.Index(labels, name="date")
            pd.DataFrame(x.round(4), dates).add_prefix("p").to_csv(files["PREDICTORS"])
            pd.DataFrame({"tmax": y.round(2)}, dates).to_csv(files["OBSERVATIONS"])
            run = run_algorithm("downscalestations", **files, REPORT=Path(name) / "report.html")
            error = pd.read_csv(files["SCORES"]).query("period == 'validation'").rmse.iloc[0]
        found = f"{run.seconds:.1f} s, {run.megabytes:.0f} MB, RMSE {error:.2f}"
        yield f"{count} predictors, with the report", found


if __name__ == "__main__":
    parts = [speed, lssvm, width]
    chosen = [part for part in parts if part.__name__ in sys.argv[1:]] or parts
    print_table(HEADER, [row for part in chosen for row in part()])
