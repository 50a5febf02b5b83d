"""Polygons on a grid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from osgeo import gdal, ogr

from ..data.grid import Bounds, Grid, Window
from .crs import is_geographic, same_crs, transform, transform_bounds
from .resample import as_dataset

_SPARE = 1.0  # degrees
_PIECES = 200  # a long straight edge bends in another CRS, so it is cut up first


@dataclass(frozen=True, eq=False)
class Polygons:
    """Polygons as well-known binary."""

    shapes: Sequence[bytes]
    crs: str

    @cached_property
    def bounds(self) -> Bounds:
        west, east, south, north = np.array([geometry.GetEnvelope() for geometry in self._geometries()]).T
        return Bounds(float(west.min()), float(south.min()), float(east.max()), float(north.max()))

    def to_crs(self, crs: str, near_longitude: float | None = None) -> Polygons:
        """In another system. Longitudes are counted within 180° of `near_longitude`, if that is given."""
        wraps = near_longitude is not None and is_geographic(crs)
        if same_crs(self.crs, crs) and not wraps:
            return self
        west, south, east, north = self.bounds
        moved = []
        for geometry in self._geometries():
            geometry.Segmentize(max(east - west, north - south, 1e-9) / _PIECES)
            for ring in _rings(geometry):
                points = np.array(ring.GetPoints())
                x, y = transform(points[:, 0], points[:, 1], self.crs, crs)
                if wraps:
                    x = x if is_geographic(self.crs) else np.degrees(np.unwrap(np.radians(x)))
                    x = x - 360 * np.round((np.mean(x) - (near_longitude or 0)) / 360)
                for index, point in enumerate(zip(x.tolist(), y.tolist())):
                    ring.SetPoint_2D(index, *point)
            moved.append(bytes(geometry.ExportToWkb()))
        return Polygons(moved, crs)

    def near(self, grids: Sequence[Grid]) -> Polygons:
        """Without the parts far from all the grids: a local CRS has no place for a whole world's land."""
        if not is_geographic(self.crs):
            return self
        boxes = [transform_bounds(grid.bounds, grid.crs, self.crs) for grid in grids]
        around = ogr.Geometry(ogr.wkbPolygon)
        for box in boxes:
            if box is None or not np.isfinite(box).all() or box.west >= box.east:
                return self
            for turn in (-360, 0, 360):
                around = around.Union(_rectangle(box.west + turn, box.south, box.east + turn, box.north, _SPARE))
        if around.Contains(_rectangle(*self.bounds, 0)):
            return self
        parts = (geometry.MakeValid().Intersection(around) for geometry in self._geometries())
        shapes = [bytes(part.ExportToWkb()) for part in parts if part.GetDimension() == 2 and not part.IsEmpty()]
        return Polygons(shapes, self.crs) if shapes else self

    def onto(self, grid: Grid) -> Polygons:
        """In the grid's system, ready for `cover`."""
        return self.to_crs(grid.crs, (grid.bounds.west + grid.bounds.east) / 2)

    def cover(self, grid: Grid, window: Window) -> np.ndarray:
        """Which pixels a polygon reaches into. Call `onto` first."""
        inside = np.zeros(window.shape, np.uint8)
        dataset = as_dataset(inside, grid.subgrid(window))
        # GDAL 3.11 merged the two in-memory drivers under the raster one's name.
        source = (ogr.GetDriverByName("MEM") or ogr.GetDriverByName("Memory")).CreateDataSource("")
        layer = source.CreateLayer("polygons", dataset.GetSpatialRef())
        for geometry in self._geometries():
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(geometry)
            layer.CreateFeature(feature)
        gdal.RasterizeLayer(dataset, [1], layer, burn_values=[1], options=["ALL_TOUCHED=TRUE"])
        dataset.FlushCache()
        return inside.view(bool)

    def _geometries(self) -> list[ogr.Geometry]:
        return [ogr.CreateGeometryFromWkb(shape).GetLinearGeometry() for shape in self.shapes]


def _rectangle(west: float, south: float, east: float, north: float, margin: float) -> ogr.Geometry:
    west, south, east, north = west - margin, south - margin, east + margin, north + margin
    return ogr.CreateGeometryFromWkt(
        f"POLYGON(({west} {south},{east} {south},{east} {north},{west} {north},{west} {south}))"
    )


def _rings(geometry: ogr.Geometry) -> list[ogr.Geometry]:
    parts = [geometry.GetGeometryRef(index) for index in range(geometry.GetGeometryCount())]
    return [ring for part in parts for ring in _rings(part)] if parts else [geometry] * bool(geometry.GetPointCount())
