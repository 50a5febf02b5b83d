"""Tables to files of any format, which reach their places when the run succeeds."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from osgeo import gdal

from ...data.stations import Network
from ...data.table import Table
from ...text import DownscalingError
from ...work import Work
from ..gdal_errors import gdal_errors
from ..staging import Staging, cannot_write, named_twice
from .cells import with_coordinates
from .geopackage import layer_names, move_layer, write_geopackage
from .layers import SHAPEFILE, write_layer
from .text import write_csv

# They describe the shapefile that is being replaced.
_STALE_PARTS = (".qix", ".sbn", ".sbx", ".qpj", ".prj")


class TableFiles:
    """A place is a path, which may end in `|layername=rain` as in QGIS. Without a suffix it is a GeoPackage."""

    def __init__(self, staging: Staging, cleanup: ExitStack) -> None:
        self._staging, self._cleanup = staging, cleanup
        self._layers: list[tuple[Path, str]] = []

    def expect(self, place: str) -> None:
        """Fail now if it could not be written later."""
        path, layer = _file_and_layer(place)
        self._staging.expect(path, whole=not (_driver(path) == "GPKG" and layer))

    def write(self, place: str, table: Table, network: Network | None, work: Work) -> Path | str:
        """Gives the path to open it by, with the layer's name where that is needed."""
        path, layer = _file_and_layer(place)
        driver = _driver(path)
        with writing(path):
            if driver == "GPKG":
                return self._write_geopackage(path, layer, table, network, work)
            if layer and driver not in ("CSV", SHAPEFILE) and path.exists():
                raise DownscalingError("A layer can be added only to a GeoPackage, and {path} is none.", path=path)
            staged = self._staging.stage(path)
            if driver == "CSV":
                write_csv(staged, with_coordinates(table, network), work)
            else:
                write_layer(staged, driver, table, network, work)
        if driver == SHAPEFILE:
            self._cleanup.enter_context(_dropping_stale_parts(path))
        return path

    def _write_geopackage(
        self, path: Path, layer: str, table: Table, network: Network | None, work: Work
    ) -> Path | str:
        present, title = layer_names(path), layer or path.stem
        # A new layer may join the file that holds the inputs, but it may replace nothing there.
        if not layer or not present or title.lower() in present:
            self._staging.check(path)
        if (path.resolve(), title.lower()) in self._layers:
            raise named_twice(path)
        self._layers.append((path.resolve(), title.lower()))
        staged = self._staging.stage(path.with_name(f".{len(self._layers)}-{path.name}"))
        write_geopackage(staged, title, table, network, work)
        self._cleanup.enter_context(_moving_layer(staged, title, path.resolve()))
        return f"{path}|layername={title}" if layer or set(present) - {title.lower()} else path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        with gdal_errors(lambda cause: cannot_write(path, cause)):
            yield
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path, getattr(error, "strerror", None) or error) from error


def _file_and_layer(place: str) -> tuple[Path, str]:
    path, _, layer = place.partition("|layername=")
    return Path(path if Path(path).suffix else path + ".gpkg"), layer


def _driver(path: Path) -> str:
    for driver in map(gdal.GetDriver, range(gdal.GetDriverCount())):
        about = driver.GetMetadata()
        suffixes = about.get("DMD_EXTENSIONS", "").split()
        if path.suffix[1:].lower() in suffixes and "DCAP_VECTOR" in about and "DCAP_CREATE" in about:
            return driver.ShortName
    raise DownscalingError("{path} is no table format. End its name in .csv, .gpkg, .xlsx or .shp.", path=path)


@contextmanager
def _moving_layer(staged: Path, layer: str, destination: Path) -> Iterator[None]:
    yield  # raises if the run fails
    with writing(destination):
        move_layer(staged, layer, destination)


@contextmanager
def _dropping_stale_parts(shapefile: Path) -> Iterator[None]:
    yield  # raises if the run fails
    with writing(shapefile):
        for suffix in _STALE_PARTS:
            shapefile.with_suffix(suffix).unlink(missing_ok=True)
