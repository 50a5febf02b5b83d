"""Where the cells of a NetCDF or HDF array lie."""

from __future__ import annotations

import re

import numpy as np

from ...data.grid import LONLAT
from ...data.stack import Stack
from ..tags import has_tags
from .axes import Array, Axis, Contents
from .placing import by_axes, by_positions, is_rotated_pole, not_placed
from .times import header_items


def placed_array(stored: Stack, contents: Contents, array: Array, x: Axis, y: Axis) -> Stack:
    xs, ys = (
        _centres(contents, axis, *sides)
        for axis, sides in ((x, ("West", "East", "Longitude")), (y, ("South", "North", "Latitude")))
    )
    if xs is not None and ys is not None:
        if not all(np.isfinite(axis).all() and (len(axis) == 1 or np.ptp(axis)) for axis in (xs, ys)):
            raise not_placed(stored.name)
        crs, metres = _crs(array)
        in_degrees = x.coordinate is None or x.coordinate.is_degrees
        if in_degrees and np.abs(ys).max() <= 90.001 and not is_rotated_pole(crs):
            xs = np.unwrap(xs, period=360)
            return by_axes(
                stored,
                xs,
                ys,
                crs if has_tags(array.attributes) and crs else LONLAT,
                (_cell_size(contents, x), _cell_size(contents, y)),
            )
        if (crs and not is_rotated_pole(crs)) or not contents.positions(array):
            in_kilometres = metres and x.coordinate is not None and re.match("km|kilom", x.coordinate.unit.lower())
            factor = 1000 / metres if in_kilometres else 1
            return by_axes(
                stored,
                xs * factor,
                ys * factor,
                crs,
                (_cell_size(contents, x) * factor, _cell_size(contents, y) * factor),
            )
    if positions := contents.positions(array):
        longitude, latitude = (part.values.reshape(-1, *part.shape[-2:])[0] for part in positions)
        turned = array.dimensions[-2:] == (x.name, y.name)
        return by_positions(stored, *((longitude.T, latitude.T) if turned else (longitude, latitude)))
    raise not_placed(stored.name)


def _cell_size(contents: Contents, axis: Axis) -> float:
    """From the cells' bounds, or 0."""
    bounds = None if axis.coordinate is None else contents.beside(axis.coordinate, axis.coordinate.text("bounds"))
    if bounds is None or bounds.shape != (axis.size, 2):
        return 0
    low, high = np.sort(bounds.values).T
    size, centres = float((high - low).max()), axis.coordinate.values  # type: ignore[union-attr]
    return (
        size if np.all((low <= centres) & (centres <= high)) and (size < 180 or not axis.coordinate.is_degrees) else 0
    )  # type: ignore[union-attr]


def _crs(array: Array) -> tuple[str, float]:
    """And the metres in its unit, or 0 if it is not projected."""
    reference = array.gdal.GetSpatialRef()
    if reference is None:
        return "", 0
    return reference.ExportToWkt(["FORMAT=WKT2_2018"]), reference.GetLinearUnits() if reference.IsProjected() else 0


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
