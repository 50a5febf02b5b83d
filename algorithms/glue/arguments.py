"""An algorithm's parameters as the arguments of its function in `core.api`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from qgis.core import QgsProcessing, QgsProcessingParameterDefinition

from ...core.text import DownscalingError
from .dialog import Dialog, crs_text
from .raster_input import grid_source
from .table_input import table_source
from .table_output import table_destination

_GETTERS = {"boolean": "Boolean", "rasterDestination": "OutputLayer", "fileDestination": "FileOutput"}
_GETTERS["folderDestination"] = "FileOutput"


def arguments_of(dialog: Dialog) -> dict[str, Any]:
    return {each.name().lower(): _argument(dialog, each) for each in dialog.algorithm.parameterDefinitions()}


def _argument(dialog: Dialog, definition: QgsProcessingParameterDefinition) -> Any:
    name, kind = definition.name(), definition.type()
    value = dialog.value(name)
    if definition.isDestination() and not dialog.destination(name):
        if definition.flags() & definition.Flag.FlagOptional:
            return False
    elif value is None:
        return None
    if kind in _GETTERS:
        return dialog.read(_GETTERS[kind], name)
    if kind == "number":
        return dialog.read("Int" if definition.dataType() == definition.Type.Integer else "Double", name)
    if kind == "raster":
        return grid_source(value, dialog.context)
    if kind == "multilayer":
        items = value if isinstance(value, (list, tuple)) else [value]
        if definition.layerType() == QgsProcessing.SourceType.TypeVector:
            return [table_source(replace(dialog, parameters={name: item}), name) for item in items]
        return [grid_source(item, dialog.context) for item in items]
    if kind == "source":
        return table_source(dialog, name)
    if kind == "sink":
        return table_destination(dialog, name)
    if kind == "extent":
        return _extent(dialog, name)
    if kind == "crs":
        # Text that QGIS does not know goes on as it is, to be refused with its cause.
        return crs_text(dialog.read("Crs", name)) or dialog.read("String", name)
    # QGIS would swap a misspelt choice for the default, and read a list, as of a repeated key, as empty.
    return value if kind == "enum" or isinstance(value, (list, tuple)) else dialog.read("String", name).strip() or None


def _extent(dialog: Dialog, name: str) -> str:
    box = dialog.read("Extent", name)
    if box.isNull():
        raise DownscalingError("{name} must be a layer, or west,east,south,north [EPSG:4326].", name=name)
    crs = crs_text(dialog.read("ExtentCrs", name))
    return f"{box.xMinimum()},{box.xMaximum()},{box.yMinimum()},{box.yMaximum()} [{crs}]"
