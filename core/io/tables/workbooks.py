"""The sheets of Excel and OpenDocument workbooks as cells."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from osgeo import gdal

from ...text import DownscalingError, listing
from ...work import Work
from ..features import cannot_read
from ..gdal_errors import gdal_errors, gdal_option
from .cells import cells_of, check_bytes
from .sheet import Sheet

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_DRIVERS = ["XLSX", "XLS", "ODS"]
_SETTINGS = {"HEADERS": "DISABLE", "FIELD_TYPES": "STRING", "MAX_FIELD_COUNT": "16384"}
_DAYS_FROM_1900_TO_1904 = 1462


def read_workbook(path: Path, sheet: str, work: Work) -> dict[str, Sheet]:
    """Every sheet by its title, or just the one named."""
    sheets, from_1904 = {}, _inspect(path)
    with gdal_errors(partial(cannot_read, path.name)), _everything_as_text():
        book = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR, allowed_drivers=_DRIVERS)
        layers = {layer.GetName(): layer for layer in map(book.GetLayer, range(book.GetLayerCount()))}
        if sheet and sheet not in layers:
            raise DownscalingError(
                "{name} has no sheet '{sheet}'. It has {sheets}.", name=path.name, sheet=sheet, sheets=listing(layers)
            )
        for title in [sheet] if sheet else layers:
            fields = range(layers[title].GetLayerDefn().GetFieldCount())
            cells = cells_of(path.name, (list(map(row.GetFieldAsString, fields)) for row in layers[title]), work)
            sheets[title] = replace(cells, labels=list(map(_from_1904, cells.labels))) if from_1904 else cells
    return sheets


@contextmanager
def _everything_as_text() -> Iterator[None]:
    settings = {f"OGR_{driver}_{key}": value for driver in _DRIVERS for key, value in _SETTINGS.items()}
    with ExitStack() as options:
        for key, value in settings.items():
            options.enter_context(gdal_option(key, value))
        yield


def _inspect(path: Path) -> bool:
    """Check the unpacked size, and tell whether dates count from 1904. GDAL gives those four years early."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_bytes(path.name, sum(member.file_size for member in archive.infolist()))
            with archive.open("xl/workbook.xml") as part:
                return bool(re.search(rb"""date1904=["'](1|true)""", part.read(1 << 16)))
    except (zipfile.BadZipFile, KeyError, OSError, RuntimeError, zlib.error):
        return False  # GDAL says what is wrong, if anything is


def _from_1904(label: str) -> str:
    if not re.match(r"\d{4}/(0[1-9]|1[0-2])/[0-3]\d", label):
        return label
    month = np.datetime64(label[:7].replace("/", "-"), "D")
    return f"{month + int(label[8:10]) - 1 + _DAYS_FROM_1900_TO_1904}{label[10:]}"
