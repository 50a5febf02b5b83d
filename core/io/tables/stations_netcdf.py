"""Series at stations in NetCDF, in any of CF's layouts (chapter 9), as a long table."""

from __future__ import annotations

from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from ...data.dates import Dates
from ...text import DownscalingError, listing
from ..features import cannot_read
from ..gdal_errors import gdal_errors
from ..grids.times import axis_timing
from .cells import EMPTY, Cells, NoTable, check_size, gridded
from .names import DESCRIPTIVE, Role, role_of

# Some texts, and which of them each row holds.
Column = tuple[list[str], np.ndarray]


def read_netcdf(path: Path) -> tuple[Cells, dict[str, str]]:
    """The cells, and the columns' units."""
    with gdal_errors(lambda cause: cannot_read(path.name, cause)):
        dataset = gdal.OpenEx(str(path), gdal.OF_MULTIDIM_RASTER | gdal.OF_VERBOSE_ERROR)
        root = dataset.GetRootGroup()
        arrays = [root.OpenMDArray(name) for name in root.GetMDArrayNames(["SHOW_ALL=YES"]) or ()]
        columns, units = _columns(path.name, [array for array in arrays if array is not None])
    labels = ["", *columns]
    codes = np.empty((len(next(iter(columns.values()))[1]) + 1, len(columns)), np.int32)
    for place, (texts, rows) in enumerate(columns.values()):
        codes[0, place] = place + 1
        codes[1:, place] = np.where(np.array(texts, object) == "", EMPTY, len(labels) + np.arange(len(texts)))[rows]
        labels += texts
    return Cells(path.name, labels, codes), units


def _columns(name: str, arrays: list[Any]) -> tuple[dict[str, Column], dict[str, str]]:
    places = {role: array for array in arrays if (role := _role(array))}
    bounds = {_text(array, "bounds"): array for array in arrays}
    times = [array for array in arrays if " since " in array.GetUnit() and array.GetName() not in bounds]
    across = {axis for role in (Role.LONGITUDE, Role.LATITUDE, Role.X, Role.Y) for axis in _axes(places.get(role))}
    if len(across) > 1 or not times:
        raise gridded(name)
    time = max(times, key=lambda array: len(_axes(array)))
    links = [array for array in arrays if _text(array, "sample_dimension") or _text(array, "instance_dimension")]
    taken = {*bounds, *(array.GetName() for array in (*times, *links, *places.values()))}
    data = [array for array in arrays if array.GetName() not in taken and _is_numeric(array)]
    data = [array for array in data if _axes(array) and set(_axes(time)) <= set(_axes(array))]
    if not data:
        raise NoTable("{name} has no values.", name=name)
    axes = max(map(_axes, data), key=len)
    if len(set(axes) - set(_axes(time))) > 1:
        raise DownscalingError(
            "{name} has the dimensions {axes}. A table has only stations and time: save one slice of the others.",
            name=name,
            axes=listing(axes),
        )
    check_size(name, prod(axes.values()) * (len(data) + len(places) + 1))
    index = dict(zip(axes, np.indices(tuple(axes.values()), np.int32).reshape(len(axes), -1)))
    for link in links:
        numbers = link.ReadAsArray().astype(np.int64).ravel()
        owner = _text(link, "instance_dimension")
        index[owner or link.GetDimensions()[0].GetName()] = (
            numbers if owner else np.arange(len(numbers)).repeat(numbers)
        )

    def spread(array: Any, texts: list[str], which: np.ndarray) -> Column:
        which = which.reshape(tuple(_axes(array).values()))[tuple(index[axis] for axis in _axes(array))]
        return texts, np.broadcast_to(which, prod(axes.values()))

    columns = {}
    for axis in set(index) - set(_axes(time)):
        columns["station"] = ([str(number + 1) for number in range(index[axis].max() + 1)], index[axis])
        own = [array for array in arrays if list(_axes(array)) == [axis] and array not in links]
        own = [array for array in own if array.GetName() == axis or not _is_numeric(array)]
        places = {Role.STATION: own[0], **places} if own else places
    ends = next((array for array in arrays if array.GetName() == _text(time, "bounds")), None)
    columns["date"] = spread(time, *_dates(name, time, ends))
    headings = {("station" if role is Role.STATION else role.value.split()[0]): array for role, array in places.items()}
    headings |= {array.GetName(): array for array in data}
    columns |= {
        key: spread(array, *_cells(array)) for key, array in headings.items() if set(_axes(array)) <= set(index)
    }
    return columns, {heading: array.GetUnit() for heading, array in headings.items()}


def _role(array: Any) -> Role | None:
    if _text(array, "cf_role") == "timeseries_id":
        return Role.STATION
    names = (_text(array, "standard_name").replace("surface_", ""), array.GetName().rpartition("nav_")[2])
    role = role_of(names[0])[0] or role_of(names[1])[0]
    return (
        role if role in (Role.STATION, *DESCRIPTIVE) and (role is not Role.ELEVATION or len(_axes(array)) < 2) else None
    )


def _axes(array: Any) -> dict[str, int]:
    """The sizes of those longer than one."""
    return {axis.GetName(): axis.GetSize() for axis in (array.GetDimensions() if array else ()) if axis.GetSize() > 1}


def _text(array: Any, attribute: str) -> str:
    return next((str(found.Read()) for found in array.GetAttributes() if found.GetName() == attribute), "")


def _is_numeric(array: Any) -> bool:
    return bool(array.GetDataType().GetClass() == gdal.GEDTC_NUMERIC)


def _numbers(array: Any) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values, unpacked and NaN if missing, and which of them each element holds."""
    raw, which = np.unique(array.ReadAsArray(), return_inverse=True)
    values = raw.astype(str).astype(float)  # by way of text, so that a single-precision 0.1 stays 0.1
    codes = np.array([array.GetNoDataValueAsDouble(), _text(array, "missing_value").strip("(,)") or None], float)
    values[np.isclose(raw[:, None], codes, 1e-7, 0).any(axis=1) | (np.abs(values) > 1e30)] = np.nan
    return values * float(f"{array.GetScale() or 1:.7g}") + float(f"{array.GetOffset() or 0:.7g}"), which


def _cells(array: Any) -> Column:
    if not _is_numeric(array):
        texts = [(text or "").strip() for text in array.Read()]
        return texts, np.arange(len(texts))
    values, which = _numbers(array)
    return [f"{value:.15g}".replace("nan", "") for value in values.tolist()], which


def _dates(name: str, time: Any, bounds: Any) -> Column:
    values, which = _numbers(time)
    known, edges = np.isfinite(values), None
    if bounds is not None:
        edges = np.empty((len(values), 2))
        edges[which.ravel()] = bounds.ReadAsArray().reshape(-1, 2)
    try:
        timing = axis_timing(
            values[known], time.GetUnit(), _text(time, "calendar"), None if edges is None else edges[known]
        )
    except ValueError as error:
        raise cannot_read(name, error) from error
    stated = timing.end is not None
    dates = Dates(timing.start, timing.end if stated else timing.start + 1, timing.calendar)
    return ["", *dates.table_labels], (np.cumsum(known) * known)[which]
