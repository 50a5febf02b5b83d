"""Hands each file to the reader of its format."""

from __future__ import annotations

import re
from pathlib import Path

from ...text import DownscalingError
from ..cpt_tags import is_cpt
from .cpt import cpt_fields
from .field import Field
from .files import ARRAY_SUFFIXES, GRIB_SUFFIXES, first_bytes
from .grib import grib_fields, whole_messages
from .handles import GridFile, Handles
from .rasters import raster_fields

_ARRAY_MARKS = (b"CDF", b"\x89HDF")
_SELF_DESCRIBING = {".tif", ".tiff", *ARRAY_SUFFIXES, *GRIB_SUFFIXES}


def describe(file: GridFile) -> tuple[list[Field], list[Path]]:
    """What a file holds, and the files on disk that make it up."""
    start = first_bytes(file)
    if is_cpt(start.decode(errors="replace")):
        return cpt_fields(file), [file.path]
    try:
        fields, paths = (_array_fields(file), []) if start.startswith(_ARRAY_MARKS) else _by_driver(file, start)
    except DownscalingError as error:
        is_binary = not start.isascii() or b"\0" in start
        if is_binary and "recognized" in str(error) and Path(file.name).suffix.lower() not in _SELF_DESCRIBING:
            raise DownscalingError(
                "{name} seems to be a raw binary grid, which does not say its size, place or dates. Convert it with "
                "its producer's tool or cdo import_binary, or describe it in a .hdr or .vrt file.",
                name=file.name,
            ) from error
        raise
    return fields, [file.path, *paths]


def _by_driver(file: GridFile, start: bytes) -> tuple[list[Field], list[Path]]:
    handles = Handles(file, whole_messages(file) if start.startswith(b"GRIB") else "")
    with handles.borrow() as handle:
        dataset = handle.dataset
        driver = dataset.GetDriver().ShortName
        # A GeoTIFF's list costs a search for pyramids, and holds nothing that an output could replace.
        paths = [] if driver == "GTiff" else [Path(name) for name in dataset.GetFileList() or ()]
        if driver == "GRIB":
            return grib_fields(handles, dataset), paths
        if dataset.RasterCount and not driver.startswith(("HDF", "netCDF", "Zarr")):
            return raster_fields(handles, dataset), paths
        parts = [address for address, _ in dataset.GetSubDatasets() if re.match("HDF4_EOS:EOS_GRID|GPKG", address)]
        if not parts and driver == "HDF4Image" and dataset.GetProjection():
            return raster_fields(handles, dataset), paths
    return [field for address in parts for field in _part_fields(file, address)] or _array_fields(file), paths


def _array_fields(file: GridFile) -> list[Field]:
    from .arrays import array_fields  # most runs read only GeoTIFFs, and start sooner without it

    return array_fields(file)


def _part_fields(file: GridFile, address: str) -> list[Field]:
    handles = Handles(file, address)
    with handles.borrow() as handle:
        return raster_fields(handles, handle.dataset, address.rpartition(":")[2].strip('"'))
