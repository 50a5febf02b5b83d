"""The features of a vector layer, from a file or from the program that runs a workflow."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Callable, NamedTuple

from osgeo import gdal, ogr

from ..text import DownscalingError
from .gdal_errors import gdal_errors


class Feature(NamedTuple):
    number: int
    cells: Sequence[Any]  # text, numbers and None
    shape: bytes  # well-known binary; empty if there is none


@dataclass(frozen=True)
class Features:
    name: str
    fields: list[str]
    count: int
    is_spatial: bool
    crs: str  # empty if unknown
    rows: Callable[[], Iterator[Sequence[Any]]]  # the cells alone, which is faster
    features: Callable[[], Iterator[Feature]]
    path: Path | None = None  # the file behind it, and its title there
    title: str = ""


def as_text(cell: object) -> str:
    if type(cell) in (float, int):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else str(cell)


def open_features(path: Path, title: str = "") -> Features:
    """The layer of that title, or else the first."""
    with _reading(path):
        dataset, layer = _layer(path, title)
        fields, reference = [field.name for field in layer.schema], layer.GetSpatialRef()
        is_known = reference is not None and not reference.GetName().startswith("Undefined")
        features = partial(_features, path, title)
        rows: Callable[[], Iterator[Sequence[Any]]] = partial(_cells, features)
        if dataset.GetDriver().ShortName == "GPKG":
            rows = partial(_geopackage_rows, path, layer.GetName(), fields)
        crs = reference.ExportToWkt(["FORMAT=WKT2_2018"]) if is_known else ""
        is_spatial = layer.GetGeomType() != ogr.wkbNone
        return Features(
            title or path.name, fields, layer.GetFeatureCount(), is_spatial, crs, rows, features, path, title
        )


def _layer(path: Path, title: str) -> tuple[gdal.Dataset, ogr.Layer]:
    """A layer lasts only as long as its dataset."""
    address = f"/vsizip/{{{path}}}" if path.suffix.lower() == ".zip" else str(path)
    dataset = gdal.OpenEx(address, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
    layer = dataset.GetLayerByName(title) if title else dataset.GetLayer(0)
    if layer is None:
        raise DownscalingError("{name} has no layer '{layer}'.", name=path.name, layer=title)
    return dataset, layer


def _features(path: Path, title: str) -> Iterator[Feature]:
    with _reading(path):
        _dataset, layer = _layer(path, title)
    columns = range(len(layer.schema))
    for feature in layer:
        shape = feature.GetGeometryRef()
        cells = list(map(feature.GetField, columns))
        yield Feature(feature.GetFID(), cells, b"" if shape is None else bytes(shape.ExportToWkb()))


def _cells(features: Callable[[], Iterator[Feature]]) -> Iterator[Sequence[Any]]:
    return (feature.cells for feature in features())


def _geopackage_rows(path: Path, table: str, names: list[str]) -> Iterator[Sequence[Any]]:
    """SQL gives them several times faster than OGR."""
    table, *columns = ('"' + name.replace('"', '""') + '"' for name in (table, *names))
    try:
        with closing(sqlite3.connect(path)) as database:
            yield from database.execute(f"SELECT {', '.join(columns)} FROM {table}")  # nosec B608
    except sqlite3.Error as error:
        raise cannot_read(path.name, error) from error


def _reading(path: Path) -> AbstractContextManager[None]:
    return gdal_errors(partial(cannot_read, path.name))


def cannot_read(name: str, cause: object) -> DownscalingError:
    return DownscalingError(
        "{name} cannot be read: {cause}", name=name, cause=getattr(cause, "strerror", None) or cause
    )
