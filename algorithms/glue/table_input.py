"""A table parameter as its file, where that is the same thing, and else as the features of its layer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsFields,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime, QUrl, QUrlQuery

from ...core.io.features import Feature, Features, open_features
from ...core.io.tables.sources import TableFile, TableSource, is_plain
from ...core.text import DownscalingError
from ..parameters.tables import existing_file
from .dialog import Dialog
from .versions import is_null

_PLAIN_TYPES = (str, float, int)


def table_source(dialog: Dialog, name: str) -> TableSource:
    value, is_whole = dialog.value(name), True
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        is_whole = not (value.selectedFeaturesOnly or value.featureLimit >= 0 or getattr(value, "filterExpression", ""))
        value = value.source.value(dialog.context.expressionContext())[0]
    path = existing_file(value)
    if path and is_whole and is_plain(path) and "|subset=" not in value:
        return TableFile(path, _decode("ogr", value).get("layerName") or "")
    layer, hint = value, QgsProcessingUtils.LayerHint.Vector
    if not isinstance(value, QgsVectorLayer):
        layer = QgsProcessingUtils.mapLayerFromString(str(value), dialog.context, True, hint)
    # Unlike the layer itself, a source may be read on any thread.
    source = dialog.read("Source", name)
    if not isinstance(layer, QgsVectorLayer) or source is None or not layer.isValid():
        raise DownscalingError("{name} cannot be opened as a table: {value}", name=name, value=value)
    source.setInvalidGeometryCheck(QgsFeatureRequest.InvalidGeometryCheck.GeometryNoCheck)
    parts = _decode(layer.providerType(), layer.source())
    path, title = existing_file(parts.get("path")), parts.get("layerName") or ""
    features = Features(
        layer.name(),
        layer.fields().names(),
        source.featureCount(),
        layer.isSpatial(),
        source.sourceCrs().toWkt(),
        partial(_rows, source),
        partial(_features, source),
        path,
        title,
    )
    return _from_file(layer, features, path) if path and is_whole and _is_unchanged(layer) else features


def _decode(provider: str, uri: str) -> dict[str, str]:
    return QgsProviderRegistry.instance().decodeUri(provider, uri)


def _is_unchanged(layer: QgsVectorLayer) -> bool:
    fields = layer.fields()
    are_own = all(fields.fieldOrigin(index) == QgsFields.FieldOrigin.OriginProvider for index in range(len(fields)))
    return are_own and not layer.subsetString() and not layer.isModified()


def _from_file(layer: QgsVectorLayer, features: Features, path: Path) -> TableSource:
    """Our readers understand more of a text table than QGIS does, and are faster on a GeoPackage."""
    query = QUrlQuery(QUrl(layer.source()))
    x, y = (query.queryItemValue(key, QUrl.ComponentFormattingOption.FullyDecoded) for key in ("xField", "yField"))
    if is_plain(path) and not layer.isSpatial():
        return TableFile(path, features.title)
    if x and y:
        return TableFile(path, x_field=x, y_field=y, crs=features.crs)
    if path.suffix.lower() == ".gpkg" and not layer.isSpatial() and "|layerid=" not in layer.source():
        return replace(open_features(path, features.title), name=features.name)
    return features


def _rows(source: QgsFeatureSource) -> Iterator[Sequence[Any]]:
    return (_cells(feature.attributes()) for feature in source.getFeatures(QgsFeatureRequest()))


def _features(source: QgsFeatureSource) -> Iterator[Feature]:
    for feature in source.getFeatures(QgsFeatureRequest()):
        yield Feature(feature.id(), _cells(feature.attributes()), bytes(feature.geometry().asWkb()))


def _cells(attributes: list[Any]) -> list[Any]:
    return [cell if type(cell) in _PLAIN_TYPES else _plain(cell) for cell in attributes]


def _plain(cell: object) -> object:
    if isinstance(cell, (QDate, QDateTime, QTime)):
        return cell.toString(Qt.DateFormat.ISODate)
    return None if is_null(cell) else cell
