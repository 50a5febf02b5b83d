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
    QgsProcessingParameterDefinition,
    QgsProcessingUtils,
)

from ...core.report.blocks import Provenance
from ...core.report.paths import without_folder
from ...core.text import tr
from ..parameters.choices import labels_of
from .dialog import Dialog


def qgis_provenance(dialog: Dialog, arguments: dict[str, Any], in_python: Provenance) -> Provenance:
    algorithm, settings, command, paths = dialog.algorithm, [], [], list(in_python.paths)
    used = {name for _, name, _ in in_python.settings}
    for definition in algorithm.parameterDefinitions():
        name, argument = definition.name(), arguments[definition.name().lower()]
        if name.lower() not in used or (definition.isDestination() and not argument):
            continue
        value = argument if definition.isDestination() and isinstance(argument, str) else dialog.value(name)
        sources = [_word(item, dialog.context) for item in (value if isinstance(value, list) else [value])]
        words, labels = list(map(without_folder, sources)), _labels(definition)
        settings.append((definition.description(), name, "\n".join(labels.get(word, word) for word in words)))
        command += [shlex.quote(f"{name}={word}") for word in words]
        paths += sources
    return replace(
        in_python,
        title=algorithm.displayName(),
        language=QgsApplication.locale().replace("_", "-") if tr("Warnings") != "Warnings" else "en",
        settings=settings,
        paths=paths,
        command=" \\\n  ".join([f"qgis_process run {algorithm.id()} --", *command]),
        versions={**in_python.versions, "QGIS": Qgis.version()},
    )


def _labels(definition: QgsProcessingParameterDefinition) -> dict[str, str]:
    if definition.type() == "boolean":
        return {"true": tr("Yes"), "false": tr("No")}
    return labels_of(definition) if definition.type() == "enum" else {}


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
