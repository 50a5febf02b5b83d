"""Where the cells of a NetCDF or HDF array lie."""

from __future__ import annotations

import re

import numpy as np

from ...data.grid import LONLAT
from ...data.stack import Stack
from ...spatial.crs import transform
from ..tags import has_tags
from .axes import Array, Axis, Contents
from .placing import by_axes, by_positions, is_rotated_pole, not_placed, unwrapped_longitudes
from .times import header_items


def placed_array(stored: Stack, contents: Contents, array: Array, x: Axis, y: Axis) -> Stack:
    xs, ys = (
        _centres(contents, axis, *sides)
        for axis, sides in ((x, ("West", "East", "Longitude")), (y, ("South", "North", "Latitude")))
    )
    positions = contents.positions(array)
    if xs is not None and ys is not None and not (_counts_cells(x) and _counts_cells(y)):
        if not all(np.isfinite(axis).all() and (len(axis) == 1 or np.ptp(axis)) for axis in (xs, ys)):
            raise not_placed(stored.name)
        # Degrees east need no CRS, which is slow to look for.
        is_lonlat = x.coordinate and x.coordinate.unit == "degrees_east" and x.coordinate.is_degrees
        reference = None if is_lonlat and not has_tags(array.attributes) else array.gdal.GetSpatialRef()
        crs = "" if reference is None else reference.ExportToWkt(["FORMAT=WKT2_2018"])
        in_degrees = x.coordinate is None or x.coordinate.is_degrees
        sizes = _cell_size(contents, x), _cell_size(contents, y)
        if in_degrees and np.abs(ys).max() <= 90.001 and not is_rotated_pole(crs):
            crs = crs if has_tags(array.attributes) and crs else LONLAT
            return by_axes(stored, unwrapped_longitudes(xs), ys, crs, sizes)
        if reference and reference.IsProjected() and x.coordinate and re.match("km|kilom", x.coordinate.unit.lower()):
            # CF gives a false easting in the unit of its axis. A WKT beside it has a unit of its own.
            mapping = next((one for one in contents.arrays.values() if one.text("grid_mapping_name")), None)
            factor = 1000 / reference.GetLinearUnits()
            xs, ys = xs * factor, ys * factor
            if mapping is not None and not mapping.text("crs_wkt", "spatial_ref"):
                xs += reference.GetProjParm("false_easting") - sum(mapping.numbers("false_easting")) * factor
                ys += reference.GetProjParm("false_northing") - sum(mapping.numbers("false_northing")) * factor
            sizes = sizes[0] * factor, sizes[1] * factor
        if not positions or (crs and not is_rotated_pole(crs) and _agree(xs, ys, crs, positions, x)):
            return by_axes(stored, xs, ys, crs, sizes)
    if not positions:
        raise not_placed(stored.name)
    longitude, latitude = (part.values.reshape(-1, *part.shape[-2:])[0] for part in positions)
    turned = array.dimensions[-2:] == (x.name, y.name)
    return by_positions(stored, *((longitude.T, latitude.T) if turned else (longitude, latitude)))


def _counts_cells(axis: Axis) -> bool:
    """0, 1, 2 or 1, 2, 3, with nothing that says what they are."""
    if axis.coordinate is None or axis.coordinate.unit or axis.coordinate.text("standard_name"):
        return False
    return any(np.array_equal(axis.coordinate.values, first + np.arange(axis.size)) for first in (0, 1))


def _agree(xs: np.ndarray, ys: np.ndarray, crs: str, positions: tuple[Array, Array], x: Axis) -> bool:
    """Whether the file's own longitudes and latitudes fall in the first, the middle and the last cell."""
    for row, column in ((0, 0), (len(ys) // 2, len(xs) // 2), (len(ys) - 1, len(xs) - 1)):
        longitude, latitude = (
            part.value_at([0] * (len(part.shape) - 2) + [row, column][:: 1 if part.dimensions[-1] == x.name else -1])
            for part in positions
        )
        offset = np.subtract(transform(longitude, latitude, LONLAT, crs), (xs[column], ys[row]))
        if abs(latitude) <= 90 and np.abs(offset).max() > np.abs(np.diff(xs[:2])).sum() / 2 > 0:
            return False
    return True


def _cell_size(contents: Contents, axis: Axis) -> float:
    """From the cells' bounds, or 0."""
    coordinate = axis.coordinate
    bounds = None if coordinate is None else contents.beside(coordinate, coordinate.text("bounds"))
    if coordinate is None or bounds is None or bounds.shape != (axis.size, 2):
        return 0
    low, high = np.sort(bounds.values).T
    size, hold = float((high - low).max()), np.all((low <= coordinate.values) & (coordinate.values <= high))
    return size if hold and (size < 180 or not coordinate.is_degrees) else 0


def _centres(contents: Contents, axis: Axis, low: str, high: str, name: str) -> np.ndarray | None:
    """TRMM's and GPM's grid header stands in for missing coordinates, and shows those that are cell corners."""
    values = None if axis.coordinate is None else axis.coordinate.values
    header = header_items(contents.attributes.get("GridHeader", ""))
    try:
        first, last = (float(header[f"{side}BoundingCoordinate"]) for side in (low, high))
        step = float(header[f"{name}Resolution"])
        count = round((last - first) / step)
    except (KeyError, ValueError, ArithmeticError):
        return values
    if values is None:
        return first + (np.arange(count) + 0.5) * step if count == axis.size else None
    cells = (values - first) / step
    are_corners = np.abs(cells - np.round(cells)).max() < 0.01 and np.allclose(np.abs(np.diff(cells)), 1, atol=0.01)
    return values + step / 2 if are_corners else values
