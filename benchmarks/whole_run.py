"""Whole `qgis_process` runs at the North China paper's size, beside a plain scikit-learn script.

python benchmarks/whole_run.py [--many-cells]

`--many-cells` runs each learner on 500,000 coarse cells instead.
"""

import sys
import tempfile
from pathlib import Path

import north_china
import numpy as np
from harness import ROOT, print_table, run_algorithm, run_command

sys.path.insert(0, str(ROOT / "test"))
from raster_files import read_raster, write_raster


def write_inputs(folder, factor, side=None):
    rain, fields = north_china.simulate()
    place = {"west": north_china.WEST, "north": north_china.NORTH, "crs": north_china.CRS}
    rain = rain[:side, :side]
    coarse = rain.reshape(len(rain) // factor, factor, -1, factor).mean(axis=(1, 3))
    inputs = {"INPUT": write_raster(folder / "rain.tif", coarse, size=north_china.PIXEL * factor, unit="mm", **place)}
    for name, values in fields.items():
        inputs[name] = write_raster(folder / f"{name}.tif", values[:side, :side], size=north_china.PIXEL, **place)
    return rain, inputs | {"OUTPUT": folder / "ours.tif"}


def error(path, rain):
    return float(np.sqrt(np.mean((read_raster(path)[0] - rain) ** 2)))


def paper_size(folder):
    rain, inputs = write_inputs(folder, north_china.FACTOR)
    plain = run_command([sys.executable, Path(__file__).with_name("plain_forest.py"), folder])
    rows = [("Plain forest script", *plain[:2], "", error(folder / "plain.tif", rain))]
    run_algorithm("downscaleraster", **inputs, METHOD="forest", TREES=8)  # compiles the kernel, if it is not cached
    for method in ("forest", "svm"):
        ours = run_algorithm("downscaleraster", **inputs, METHOD=method, CORRECTION="spline")
        rows.append((method, *ours[:2], plain.seconds / ours.seconds, error(inputs["OUTPUT"], rain)))
    rows = [(name, seconds, round(megabytes), *rest) for name, seconds, megabytes, *rest in rows]
    print_table(["Run", "Seconds", "MB", "Times as fast", "RMSE (mm)"], rows)


def many_cells(folder):
    rain, inputs = write_inputs(folder, 2, 1416)
    rows = []
    for method in ("forest", "cart", "knn", "svm", "linear"):
        ours = run_algorithm("downscaleraster", **inputs, METHOD=method)
        rows.append((method, ours.seconds, round(ours.megabytes), error(inputs["OUTPUT"], rain)))
    print_table(["501,264 cells", "Seconds", "MB", "RMSE (mm)"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (many_cells if "--many-cells" in sys.argv else paper_size)(Path(scratch))
