"""A sample's files as layers: rasters styled like our results, stations as points, and polygons as outlines."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFillSymbol,
    QgsProcessingContext,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ...core.api.shared.styles import RasterStyle
from ...core.data.variables import recognise_variable
from ...core.io.grids import open_stack
from .loading import when_loaded
from .raster_style import style_raster

_AS_POINTS = "|option:X_POSSIBLE_NAMES=lon,longitude|option:Y_POSSIBLE_NAMES=lat,latitude"


def load_sample_layer(context: QgsProcessingContext, path: Path, group: str) -> None:
    if context.project() is None or path.suffix not in (".tif", ".csv", ".geojson"):
        return
    is_raster = path.suffix == ".tif"
    source = str(path) + (_AS_POINTS if path.suffix == ".csv" else "")
    hint = QgsProcessingUtils.LayerHint.Raster if is_raster else QgsProcessingUtils.LayerHint.Vector
    details = QgsProcessingContext.LayerDetails(path.stem, context.project(), path.stem, hint)
    details.forceName = True
    if hasattr(details, "groupName"):  # since QGIS 3.32
        details.groupName = group
        details.layerSortKey = 0 if path.stem == "dem" else 1 if is_raster else 2
    context.addLayerToLoadOnCompletion(source, details)
    when_loaded(context, source, _style_grid if is_raster else _style_vector)


def _style_grid(layer: QgsRasterLayer) -> None:
    if layer.bandCount() == 1:
        return
    header = open_stack(layer.source()).header
    bands = [layer.dataProvider().bandStatistics(band + 1) for band in range(min(layer.bandCount(), 12))]
    limits = min(band.minimumValue for band in bands), max(band.maximumValue for band in bands)
    # QGIS shows the file's own unit, which may not be the one that we convert it to.
    style_raster(layer, RasterStyle().of(replace(header, unit="", variable=recognise_variable(header)), limits))


def _style_vector(layer: QgsVectorLayer) -> None:
    if layer.source().endswith(".geojson"):
        layer.renderer().setSymbol(QgsFillSymbol.createSimple({"style": "no", "outline_width": "0.5"}))
    elif layer.isSpatial():
        layer.setCrs(QgsCoordinateReferenceSystem("EPSG:4326"))
