"""Seasonal forecasts: skill on noise, on a planted signal in Kenya and in Colorado, and speed against scikit-learn.

python benchmarks/seasonal.py DATA [--only skill|kenya|colorado|speed] [--seeds N] [--methods blend forest tree]
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import LOOP_SPEEDUP, ROOT, clock, print_table, run_algorithm

sys.path.insert(0, str(ROOT / "test"))

from seasonal_data import FIRST_YEAR, as_inputs, oracle_rpss, simulate, write_inputs

from climate_downscaling.core.seasonal.forecast import forecast_seasons
from climate_downscaling.core.seasonal.methods import Method
from climate_downscaling.core.seasonal.study import plan_study
from climate_downscaling.core.seasonal.verification import verify
from climate_downscaling.core.work import Work

PEER_STATIONS = 4  # the peer's time is scaled up from these
SCORES = ("rpss", "rpss_p", "roc_area", "ps", "ps_shuffled", "cc", "pc", "pc_shuffled")


def hindcast(values, x):
    forecast = forecast_seasons(plan_study(*as_inputs(values, x), Work()), Method(), Work())
    checked = verify(forecast, Work())
    found = forecast.importance["predictor"][0] == "i000"
    return checked.overall["rpss"], oracle_rpss(values, x[:, 0], forecast), checked.has_skill, found


def skill(arguments, _folder):
    def trials(*settings, **options):
        return np.array([hindcast(*simulate(seed, *settings, **options)) for seed in range(arguments.seeds)]).T

    rpss, _, claimed, _ = trials(shared=0.5)
    print_table(
        ["130 indices of noise", "Lowest RPSS", "Highest", "Skill claimed"],
        [[f"{len(rpss)} runs", rpss.min(), rpss.max(), int(claimed.sum())]],
    )
    rows = []
    for strength, pattern in [(0.4, "uniform"), (0.6, "uniform"), (0.4, "dipole"), (0.6, "patch")]:
        rpss, told, _, found = trials(strength, pattern=pattern)
        shares = [rpss.sum() / told.sum(), (rpss / told).min()]
        rows.append([f"r = {strength}, {pattern}", rpss.mean(), told.mean(), *shares, int(found.sum())])
    print_table(["One signal", "RPSS", "Told the index", "Share", "Worst run", "Ranked first"], rows)


def real_scores(folder, **parameters):
    run_algorithm("seasonalforecast", **parameters, OUTPUT=folder / "forecast.csv", SCORES=folder / "scores.csv")
    with (folder / "scores.csv").open(encoding="utf-8-sig") as file:
        scores = next(row for row in csv.DictReader(file) if row["subject"] == "issued")
    return [float(scores[name]) for name in SCORES]


def kenya(arguments, folder):
    """November and December, from the three months before."""
    inputs = {
        "OBSERVATIONS": arguments.data / "tanzania" / "kenya_precip_nov_dec.csv",
        "INDICES": arguments.data / "indices_noaa" / "indices_monthly.csv",
    }
    rows = [[method, *real_scores(folder, **inputs, SEASON="11,12", METHOD=method)] for method in arguments.methods]
    print_table(["Kenya", *SCORES], rows)


def colorado(arguments, folder):
    """Summer, from the winter before, as in the paper."""
    data, rows = arguments.data, []
    inputs = {"OBSERVATIONS": data / "colorado" / "precip_monthly.csv", "PREDICTOR_MONTHS": "12,1,2"}
    # The NCC file's ext08 is dated two years early, so it would leak the future.
    for indices, fields in {"indices_noaa": "*", "indices_ncc": "atm*,oce*,ext0[1-79],ext1*"}.items():
        inputs |= {"INDICES": data / indices / "indices_monthly.csv", "INDEX_FIELDS": fields}
        rows += [[indices, method, *real_scores(folder, **inputs, METHOD=method)] for method in arguments.methods]
    print_table(["Colorado", "Method", *SCORES], rows)


def speed(_arguments, folder):
    from sklearn.ensemble import RandomForestClassifier

    values, x = simulate(0, 0.5)
    start = clock()
    for fold in plan_study(*as_inputs(values, x), Work()).folds():
        fitted, unseen = fold.fitted - FIRST_YEAR, fold.unseen - FIRST_YEAR
        for rain in values[fitted, :PEER_STATIONS].T:
            forest = RandomForestClassifier(100, max_features=20)
            forest.fit(x[fitted], rain >= rain.mean()).predict_proba(x[unseen])
    peer = (clock() - start) * values.shape[1] / PEER_STATIONS / LOOP_SPEEDUP
    given = write_inputs(folder, values, x) | {"OUTPUT": folder / "forecast.csv", "SCORES": folder / "scores.csv"}
    times = {
        method: run_algorithm("seasonalforecast", **given, METHOD=method).seconds for method in ("blend", "forest")
    }
    print_table(
        ["34 stations, 58 years, 130 indices", "qgis_process (s)", "scikit-learn loop (s)", "Times as fast"],
        [[method, seconds, peer, peer / seconds] for method, seconds in times.items()],
    )


def main():
    parts = {part.__name__: part for part in (skill, kenya, colorado, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--methods", nargs="+", default=["blend"], help="for Kenya and Colorado")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in [arguments.only] if arguments.only else parts:
            parts[name](arguments, Path(folder))


if __name__ == "__main__":
    main()
