"""How a report says to repeat a run in QGIS."""

from __future__ import annotations

import shlex
from dataclasses import replace
from typing import Any

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsDataSourceUri,
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
)

from ...core.report.blocks import Provenance
from ...core.text import tr
from .dialog import Dialog


def qgis_provenance(dialog: Dialog, arguments: dict[str, Any], in_python: Provenance) -> Provenance:
    algorithm, settings, command = dialog.algorithm, [], []
    for definition in algorithm.parameterDefinitions():
        name, argument = definition.name(), arguments[definition.name().lower()]
        if argument is None or (definition.isDestination() and not argument):
            continue
        value = argument if definition.isDestination() and isinstance(argument, str) else dialog.value(name)
        words = [_word(item, dialog.context) for item in (value if isinstance(value, list) else [value])]
        settings.append((definition.description(), name, "\n".join(words)))
        command += [shlex.quote(f"{name}={word}") for word in words]
    return replace(
        in_python,
        title=algorithm.displayName(),
        language=QgsApplication.locale().replace("_", "-") if tr("Warnings") != "Warnings" else "en",
        settings=settings,
        command=" \\\n  ".join([f"qgis_process run {algorithm.id()} --", *command]),
        versions={**in_python.versions, "QGIS": Qgis.version()},
    )


def _word(value: Any, context: QgsProcessingContext) -> str:
    """A value as `qgis_process` takes it. Reports get passed around, so a layer's source loses its password."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        source = _word(value.source.staticValue(), context)
        return tr("{layer} (selected features)", layer=source) if value.selectedFeaturesOnly else source
    if isinstance(value, str):
        value = QgsProcessingUtils.mapLayerFromString(value, context, False) or value
    if isinstance(value, QgsMapLayer):
        value = value.publicSource()
    elif hasattr(value, "authid"):
        value = value.authid() or value.toWkt()
    elif hasattr(value, "xMinimum"):
        box = f"{value.xMinimum()},{value.xMaximum()},{value.yMinimum()},{value.yMaximum()}"
        value = f"{box} [{value.crs().authid()}]" if hasattr(value, "crs") else box
    elif hasattr(value, "sink"):
        value = value.sink.staticValue()
    return str(value).lower() if isinstance(value, bool) else QgsDataSourceUri.removePassword(str(value))
