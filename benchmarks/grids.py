"""The speed of the grid reader, on files that this script writes: python benchmarks/grids.py [DAYS]"""

import gzip
import os
import resource
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from harness import ROOT, best_seconds, print_table, run_algorithm, run_command
from osgeo import gdal

from climate_downscaling.core.data.grid import Window
from climate_downscaling.core.io.grids import open_stack

sys.path.insert(0, str(ROOT / "test"))
from grid_files import time_axis, write_netcdf, write_packed

gdal.UseExceptions()
WEST, EAST, SOUTH, NORTH = 72, 76, 15, 19
PEER_FILES = 30  # the loop takes the same time for each file, so it is timed on a part
LAYOUTS = {
    "tiled": ["TILED=YES"],
    "striped": [],
    "tiled, DEFLATE": ["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1"],
    "striped, DEFLATE": ["COMPRESS=DEFLATE", "ZLEVEL=1"],
}


def rain(height, width):
    showers = np.random.default_rng(0).gamma(0.5, 8, (height // 10, width // 10)).astype(np.float32)
    return np.kron(np.maximum(showers - 5, 0), np.ones((10, 10), np.float32))


def linked_days(first, days, name, repeat=os.symlink):
    """Each day repeats one file, which takes its date from its name."""
    folder = first.with_name(f"{first.name} days")
    folder.mkdir()
    for day in (np.datetime64("2019-01-01") + np.arange(days)).tolist():
        repeat(first, folder / day.strftime(name))
    return sorted(folder.iterdir())


def downloads(folder, days):
    """For each product: its files, and how gdal_translate is given one of them."""
    chirps = write_packed(
        folder / "chirps.tif", rain(2000, 7200), west=-180, north=50, size=0.05, options=["COMPRESS=LZW"]
    )
    yield "CHIRPS 0.05° GeoTIFF", linked_days(chirps, days, "chirps-v2.0.%Y.%m.%d.tif"), "{}"
    coarse = write_packed(folder / "p25.tif", rain(400, 1440), west=-180, north=50, size=0.25)
    (folder / "p25.gz").write_bytes(gzip.compress(coarse.read_bytes()))
    yield "CHIRPS 0.25° .tif.gz", linked_days(folder / "p25.gz", days, "chirps-v2.0.%Y.%m.%d.tif.gz"), "/vsigzip/{}"
    axes = {
        "lat": (np.arange(1800) / 10 - 89.95, {"units": "degrees_north"}),
        "lon": (np.arange(3600) / 10 - 179.95, {"units": "degrees_east"}),
    }
    variables = {name: ("lat lon", rain(1800, 3600), {"units": "mm/day"}) for name in ("precipitation", "randomError")}
    imerg = write_netcdf(folder / "imerg.nc", axes, variables, options=["COMPRESS=DEFLATE", "BLOCKSIZE=900,900"])
    names = "3B-DAY.MS.MRG.3IMERG.%Y%m%d-S000000-E235959.V07B.nc4"
    # Copies, because HDF5 would see that links lead to one file, and unpack it only once.
    yield "IMERG 0.1° NetCDF", linked_days(imerg, days, names, shutil.copy), 'NETCDF:"{}":precipitation'


def importing(folder, days):
    for product, files, address in downloads(folder, days):
        extent = f"{WEST},{EAST},{SOUTH},{NORTH} [EPSG:4326]"
        ours = run_algorithm("importgrid", INPUT=files[0].parent, EXTENT=extent, OUTPUT=folder / "ours.tif")
        clip = ["gdal_translate", "-q", "-projwin", WEST, NORTH, EAST, SOUTH]
        loop = [run_command([*clip, address.format(file), folder / "peer.tif"]).seconds for file in files[:PEER_FILES]]
        peer = float(np.mean(loop)) * days
        expected = gdal.Open(str(folder / "peer.tif")).ReadAsArray()
        np.testing.assert_array_equal(gdal.Open(str(folder / "ours.tif")).ReadAsArray()[0], expected)
        yield product, ours.seconds, peer, peer / ours.seconds, round(ours.megabytes)


def stream(path):
    stack = open_stack(path)
    with ThreadPoolExecutor(2) as executor:
        return sum(executor.map(lambda window: stack.read(0, window).size, stack.grid.windows()))


def stream_with_gdal(path, windows):
    dataset = gdal.Open(str(path))
    for window in windows:
        dataset.GetRasterBand(1).ReadAsArray(window.column, window.row, window.width, window.height)


def windows(folder):
    values = np.random.default_rng(0).normal(1000, 100, (2048, 8192)).astype(np.float32).round(1)
    for layout, options in LAYOUTS.items():
        path = write_packed(folder / "dem.tif", values, size=0.001, options=options)
        parts = list(open_stack(path).grid.windows())

        def ours(path=path, parts=parts):
            stack = open_stack(path)
            for window in parts:
                stack.read(0, window)

        seconds = [
            best_seconds(action)
            for action in (lambda p=path: open_stack(p), ours, lambda p=path, w=parts: stream_with_gdal(p, w))
        ]
        reading = seconds[1] - seconds[0]
        yield layout, seconds[0] * 1000, reading / len(parts) * 1000, reading / seconds[2]


def streaming(folder):
    for layout in ("tiled, DEFLATE", "striped, DEFLATE"):
        path = folder / "large.tif"
        create = ["gdal_create", "-outsize", 16000, 16000, "-ot", "Float32", "-burn", 5, "-a_srs", "EPSG:32633"]
        options = [word for option in LAYOUTS[layout] for word in ("-co", option)]
        run_command([*create, "-a_ullr", 0, 16000, 16000, 0, *options, path])
        yield layout, run_command([sys.executable, __file__, "--stream", path]).output.strip()


def series(folder):
    axes = {
        "time": time_axis(range(18_000)),
        "lat": (np.arange(20.0), {"units": "degrees_north"}),
        "lon": (np.arange(20.0), {"units": "degrees_east"}),
    }
    values = {"t": ("time lat lon", rain(18_000, 400).reshape(-1, 20, 20), {})}
    stack = open_stack(path := write_netcdf(folder / "long.nc", axes, values))
    ours = best_seconds(lambda: stack.read_bands(range(stack.count), Window(3, 3, 2, 2)))
    return [(ours, best_seconds(lambda: gdal.Open(str(path)).ReadAsArray(3, 3, 2, 2), 1))]


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main(days=365):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(["256 million pixels", "Growth in memory, MB"], list(streaming(folder)))
        header = [
            f"{days} daily files",
            "importgrid, s",
            "gdal_translate loop, s",
            "Times faster",
            "MB",
        ]
        print_table(header, list(importing(folder, int(days))))
        print_table(["Layout", "Opening, ms", "512 × 512 window, ms", "Ratio to GDAL"], list(windows(folder)))
        print_table(["2 × 2 cells on 18,000 dates, s", "GDAL's bands, s"], series(folder))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--stream"]:
        before = peak_megabytes()
        stream(sys.argv[2])
        print(peak_megabytes() - before)
    else:
        main(*sys.argv[1:])
