"""Reading large tables from a CSV path, against `pandas.read_csv` and a pivot. CPU time.

python benchmarks/tables.py
"""

import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
import pandas as pd
from harness import print_table

from climate_downscaling.core.io.tables.files import open_sheet
from climate_downscaling.core.io.tables.series import to_series


def long_table(stations, dates, decimals):
    values = np.random.default_rng(1).gamma(0.6, 9, stations * len(dates)).round(decimals)
    ids = np.repeat([f"{number:06d}" for number in range(stations)], len(dates))
    return pd.DataFrame({"station": ids, "date": np.tile(dates, stations), "value": values})


def cases():
    """A name, a million values, and how they are saved."""
    days = pd.date_range("1990-01-01", periods=10_000).strftime("%Y-%m-%d")
    hours = pd.date_range("1990-01-01", periods=200_000, freq="h").strftime("%Y-%m-%d %H:%M")
    gauges = long_table(100, days, 1)
    number = gauges["station"].astype(int)
    placed = gauges.assign(name="Gauge " + gauges["station"], lon=10 + number / 64, lat=50 + number / 128)
    yield "Long: 100 stations, 10,000 days", gauges, {}
    yield "Long: every value different", long_table(100, days, 9), {}
    yield "Long: 10,000 stations, 100 days", long_table(10_000, days[:100], 1), {}
    yield "Long: 5 stations, 200,000 hours", long_table(5, hours, 1), {}
    yield "Long: with names and coordinates", placed, {}
    yield "Long: semicolons and decimal commas", gauges, {"sep": ";", "decimal": ","}
    yield "Long: quoted text", gauges, {"quoting": 2}
    yield (
        "Wide: 100 stations, 10,000 days",
        gauges.pivot(index="date", columns="station", values="value").reset_index(),
        {},
    )


def with_pandas(path, style):
    table = pd.read_csv(path, dtype={"station": str}, **{key: style[key] for key in style if key != "quoting"})
    table = (
        table.pivot(index="date", columns="station", values="value") if "station" in table else table.set_index("date")
    )
    return table.to_numpy()


def cpu_seconds(action):
    return min(timeit.repeat(action, timer=time.process_time, repeat=2, number=1))


def measure(name, table, style, path):
    table.to_csv(path, index=False, **style)
    found = {}
    ours = cpu_seconds(lambda: found.update(ours=to_series(open_sheet(path)).values))
    theirs = cpu_seconds(lambda: found.update(theirs=with_pandas(path, style)))
    np.testing.assert_allclose(found["ours"], found["theirs"])
    return name, ours, theirs, ours / theirs


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(*case, Path(folder) / "table.csv") for case in cases()]
    print_table(["A million values", "Ours (s)", f"pandas {pd.__version__} (s)", "Ratio"], rows)
