"""`adjustgrid` on real data, beside xsdba, and at scale.

    python benchmarks/adjustment.py DATA [accuracy] [speed] [scale] [--pixels 100 300] [--folder FOLDER]

DATA holds the folder iberia_cordex. `speed` needs xsdba. `scale` writes 12 bytes for each value to FOLDER.
"""

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import xarray as xr
from harness import print_table, run_command
from netCDF4 import Dataset

from climate_downscaling.core import api
from climate_downscaling.core.io.grids import open_stack
from climate_downscaling.core.spatial.resample import on_grid

DAYS = 30 * 365
NAMES = ("observed", "historical", "scenario")


def values_of(stack):
    return stack.read_bands(range(stack.count), stack.grid.full)


def accuracy(arguments, folder):
    """The model's own change comes from GDAL's bilinear interpolation, not from ours."""
    data = arguments.data / "iberia_cordex"
    for name in ("pr", "tas"):
        files = [data / f"eobs_{name}.tif", *(data / f"racmo_{name}_{run}.nc" for run in ("historical", "rcp85"))]
        result = api.adjust_grid(*files, adjusted_historical=True)
        grid = open_stack(files[0]).grid
        stacks = [on_grid(open_stack(path), grid) for path in (*files, result.adjusted_historical, result.output)]
        series = [values_of(stack) for stack in stacks]
        land = np.all([np.isfinite(values).all(axis=0) for values in series], axis=0)
        observed, past, future, fitted, adjusted = (values[:, land] for values in series)

        def change(before, after, statistic=np.mean, name=name):
            low, high = statistic(before, axis=0), statistic(after, axis=0)
            return 100 * (high / low - 1) if name == "pr" else high - low

        def p99(values, axis):
            return np.percentile(values, 99, axis)

        errors = {
            "mean, against the observed": change(observed, fitted),
            "change of the mean, against the model's": change(fitted, adjusted) - change(past, future),
            "change of the 99th percentile, likewise": change(fitted, adjusted, p99) - change(past, future, p99),
        }
        if name == "pr":
            errors["wet days, against the observed"] = change(observed >= 1, fitted >= 1)
        for label, error in errors.items():
            figures = " and ".join(f"{each:.2f}" for each in np.percentile(np.abs(error), [50, 95]))
            yield f"{name}: {label}; median cell and 95th percentile", f"{figures} {'%' if name == 'pr' else '°C'}"


def write_runs(folder, name, pixels, cells):
    """Thirty years of days, uncompressed. The model has `cells` along a side, and drizzles."""
    paths = [folder / f"{run}.nc" for run in NAMES]
    for seed, (path, side, year) in enumerate(zip(paths, (pixels, cells, cells), (1981, 1981, 2071))):
        random, middles = np.random.default_rng(seed), 6 * (np.arange(side) + 0.5) / side
        with Dataset(path, "w") as file:
            axes = {"time": np.arange(DAYS), "lat": 40 + middles, "lon": middles}
            for (axis, values), unit in zip(
                axes.items(), (f"days since {year}-01-01", "degrees_north", "degrees_east")
            ):
                file.createDimension(axis, len(values))
                file.createVariable(axis, "f8", axis)[:] = values
                file[axis].units = unit
            file["time"].calendar = "noleap"
            variable = file.createVariable(name, "f4", tuple(axes))
            variable.units = "mm/d" if name == "pr" else "degC"
            for first in range(0, DAYS, 365):
                noise = random.standard_normal((365, side, side), np.float32)
                rain = 4 * np.maximum(noise + 0.5 * bool(seed) - 0.3, 0) ** 1.5
                variable[first : first + 365] = rain if name == "pr" else 10 + 4 * noise + 2 * seed
    return paths


def speed(arguments, folder):
    """CPU time on one thread, with reading and writing, after a first run of each. 30 × 30 cells in all three."""
    from xsdba import QuantileDeltaMapping

    for name, kind in (("tas", "+"), ("pr", "*")):
        paths = write_runs(folder, name, 30, 30)

        def theirs(paths=paths, name=name, kind=kind, side=30, zlib=True):
            observed, past, future = (xr.load_dataset(path)[name][:, :side] for path in paths)
            mapping = QuantileDeltaMapping.train(observed, past, nquantiles=100, kind=kind, group="time.month")
            compressed = {"scen": {"zlib": zlib, "complevel": 1}}
            mapping.adjust(future, interp="nearest").to_netcdf(folder / "theirs.nc", encoding=compressed)

        theirs(side=1)
        peer, plain = cpu_seconds(theirs), cpu_seconds(theirs, zlib=False)
        yield f"{name}: CPU s of xsdba, writing compressed as we do, and uncompressed", f"{peer:.1f}, {plain:.1f}"
        for suffix in ("nc", "tif"):
            output = folder / f"ours.{suffix}"
            ours = min(cpu_seconds(api.adjust_grid, *paths, output=output, workers=1) for _ in range(2))
            yield f"{name} to .{suffix}: our CPU s; times as fast", f"{ours:.2f}; {peer / ours:.1f}, {plain / ours:.1f}"


def cpu_seconds(action, *args, **kwargs):
    start = time.process_time()
    action(*args, **kwargs)
    return time.process_time() - start


def scale(arguments, folder):
    """A process of its own for each size, with a model of 10 × 10 cells."""
    for pixels in arguments.pixels:
        paths = write_runs(folder, "pr", pixels, 10)
        code = (
            "import sys; sys.path.insert(0, sys.argv[1]); import harness; from climate_downscaling.core import api; "
            "api.adjust_grid(*sys.argv[2:5], output=sys.argv[5], report=True)"
        )
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = run_command([sys.executable, "-c", code, Path(__file__).parent, *paths, folder / "ours.tif"])
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        found = f"{seconds:.0f} CPU s, {1e9 * seconds / DAYS / pixels**2:.0f} ns a value, {run.megabytes:.0f} MB"
        yield f"30 years of days on {pixels} × {pixels} pixels", found


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, speed, scale)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help="all by default")
    parser.add_argument("--pixels", type=int, nargs="+", default=[100, 300], help="along a side")
    parser.add_argument("--folder", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=given.folder) as scratch:
        rows = [row for part in given.parts or parts for row in parts[part](given, Path(scratch))]
    print_table(["What", "Measured"], rows)
