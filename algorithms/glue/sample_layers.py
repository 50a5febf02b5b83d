"""A sample's files as layers: rasters styled like our results, stations as points, and polygons as outlines."""

from __future__ import annotations

from pathlib import Path

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFillSymbol,
    QgsProcessingContext,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorLayer,
)

from .loading import when_loaded
from .raster_style import style_saved_raster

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
    if layer.bandCount() > 1:
        style_saved_raster(layer)


def _style_vector(layer: QgsVectorLayer) -> None:
    if layer.source().endswith(".geojson"):
        layer.renderer().setSymbol(QgsFillSymbol.createSimple({"style": "no", "outline_width": "0.5"}))
    elif layer.isSpatial():
        layer.setCrs(QgsCoordinateReferenceSystem("EPSG:4326"))
