"""Tables written out as text, and read back."""

import io

import numpy as np
from osgeo import gdal, ogr

from climate_downscaling.core.io.tables.files import read_text_sheet
from climate_downscaling.core.io.tables.options import Choice, Options
from climate_downscaling.core.io.tables.series import to_series
from climate_downscaling.core.work import Work


def sheet_of(text, name="table.csv", work=None, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_text_sheet(io.BytesIO(data), name, Options(**options), work or Work())


def series_of(text, field="", unit="", variable="auto", **options):
    return to_series(sheet_of(text, **options), Choice(field, unit, variable))


def write_workbook(path, sheets):
    book = gdal.GetDriverByName("XLSX").Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    for title, (fields, rows) in sheets.items():
        layer = book.CreateLayer(title)
        for name, kind in fields.items():
            layer.CreateField(ogr.FieldDefn(name, kind))
        for row in rows:
            feature = ogr.Feature(layer.GetLayerDefn())
            for index, cell in enumerate(row):
                feature.SetField(index, cell)
            layer.CreateFeature(feature)


def cells(series):
    """The values that are there, by station and date."""
    labels = series.dates.labels if series.dates else [""]
    return {
        (series.ids[column], labels[row]): round(float(series.values[row, column]), 6)
        for row, column in np.argwhere(~np.isnan(series.values))
    }
