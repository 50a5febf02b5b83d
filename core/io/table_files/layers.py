"""Tables through OGR, a feature at a time: spreadsheets, shapefiles and the rest."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from osgeo import gdal, ogr, osr

from ...data.stations import Network
from ...data.table import Table
from ...spatial.crs import parse_crs
from ...text import DownscalingError, listing, tr
from ...work import Work
from .cells import Column, batches, columns_of, positions, row_count, row_stations, with_coordinates

SHAPEFILE = "ESRI Shapefile"
_SPREADSHEETS = ("XLSX", "ODS")
_SPREADSHEET_ROWS = 1_048_575
_SHEET_NAME = "data"
_FIELD_TYPES = {str: ogr.OFTString, int: ogr.OFTInteger64, float: ogr.OFTReal}


def create_layer(
    dataset: gdal.Dataset, name: str, columns: Sequence[Column], network: Network | None, options: Sequence[str]
) -> ogr.Layer:
    reference = None
    if network is not None:
        reference = osr.SpatialReference(parse_crs(network.crs).to_wkt())
        reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    # A shapefile without a geometry type would be a lone .dbf.
    has_points = network is not None or dataset.GetDriver().ShortName == SHAPEFILE
    layer = dataset.CreateLayer(name, reference, ogr.wkbPoint if has_points else ogr.wkbNone, list(options))
    for column in columns:
        layer.CreateField(ogr.FieldDefn(column.name, _FIELD_TYPES[column.kind]))
    return layer


def write_layer(path: Path, driver: str, table: Table, network: Network | None, work: Work) -> None:
    name = path.stem
    if driver in _SPREADSHEETS:
        table, network, name = with_coordinates(table, network), None, _SHEET_NAME
        if row_count(table) > _SPREADSHEET_ROWS:
            raise DownscalingError(
                "{path} would have {count} rows, more than a spreadsheet holds. Write a .csv or a .gpkg.",
                path=path.name,
                count=row_count(table),
            )
    columns = columns_of(table)
    dataset = gdal.GetDriverByName(driver).Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    try:
        options = ["ENCODING=UTF-8", "RESIZE=YES"] if driver == SHAPEFILE else []
        layer = create_layer(dataset, name, columns, network, options)
        shortened = [f"{old} → {new.name}" for old, new in zip(table, layer.schema) if old != new.name]
        if shortened:
            work.warn("The format of {path} renames columns: {names}.", path=path.name, names=listing(shortened))
        _fill(layer, table, columns, network, work, is_ods=driver == "ODS")
    finally:
        del dataset
    # Some drivers write when the file is closed, and say nothing if that fails.
    written = gdal.OpenEx(str(path), gdal.OF_VECTOR, open_options=["HEADERS=FORCE"] * (driver in _SPREADSHEETS))
    if row_count(table) and (written is None or written.GetLayer(0).GetFeatureCount() < row_count(table)):
        raise RuntimeError(tr("the file is incomplete"))


def _fill(
    layer: ogr.Layer, table: Table, columns: Sequence[Column], network: Network | None, work: Work, *, is_ods: bool
) -> None:
    definition = layer.GetLayerDefn()
    points = {}
    for station, place in ({} if network is None else positions(network)).items():
        points[station] = ogr.Geometry(ogr.wkbPoint)
        points[station].AddPoint_2D(*place)
    stations = row_stations(table) if points else []
    for rows in batches(table, work):
        for row, cells in enumerate(zip(*(column.cells(rows) for column in columns)), rows.start):
            feature = ogr.Feature(definition)
            for field, cell in enumerate(cells):
                # OGR stores text that starts like this as a formula.
                if is_ods and isinstance(cell, str) and cell.startswith("of:="):
                    cell = "'" + cell
                if cell is not None:
                    feature.SetField(field, cell)
            if points and stations[row] in points:
                feature.SetGeometry(points[stations[row]])
            layer.CreateFeature(feature)
