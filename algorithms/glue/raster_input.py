"""Raster inputs: a layer or a path, with whatever the user has set on the layer."""

from __future__ import annotations

import os
from pathlib import Path

import numpy as np
from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterLayer,
)

from ...core.api.shared.rasters import GridSource
from ...core.io.grids import Reading
from ...core.io.grids.files import split_source
from ...core.io.grids.names import stem
from ...core.text import DownscalingError
from .dialog import crs_text


def grid_source(value: object, context: QgsProcessingContext) -> GridSource:
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink.staticValue()
    # A path is opened here and not as a layer, which is slow and fails for a file of several variables.
    layer = (
        value if isinstance(value, QgsMapLayer) else QgsProcessingUtils.mapLayerFromString(str(value), context, False)
    )
    if layer is None:
        return GridSource(_without_options(str(value)))
    if not isinstance(layer, QgsRasterLayer):
        return GridSource(layer.source().split("|")[0])
    if layer.providerType() != "gdal":
        raise DownscalingError("{name} is not a raster file. Export it as a GeoTIFF first.", name=layer.name())
    return GridSource(_without_options(layer.source()), _layer_settings(layer))


def _without_options(source: str) -> str:
    if "|" not in source or os.path.exists(source):  # noqa: PTH110 (unlike Path's, it takes any text)
        return source
    registry = QgsProviderRegistry.instance()
    return registry.encodeUri("gdal", {**registry.decodeUri("gdal", source), "openOptions": []})


def _layer_settings(layer: QgsRasterLayer) -> Reading:
    provider = layer.dataProvider()
    if provider is None or not layer.isValid():
        return Reading()
    ranges = [(item.min(), item.max()) for item in provider.userNoDataValues(1)]
    file_name = Path(split_source(layer.source())[0]).name
    return Reading(
        label="" if stem(file_name) in layer.name() else layer.name(),
        crs="" if layer.crs() == provider.crs() else crs_text(layer.crs()),
        nodata_ranges=tuple(
            (-np.inf if np.isnan(low) else low, np.inf if np.isnan(high) else high) for low, high in ranges
        ),
        use_file_nodata=not provider.sourceHasNoDataValue(1) or provider.useSourceNoDataValue(1),
    )
