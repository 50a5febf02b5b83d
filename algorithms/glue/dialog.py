"""The parameter values that a user gave to an algorithm."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
)

from .versions import is_null


@dataclass(frozen=True)
class Dialog:
    algorithm: QgsProcessingAlgorithm
    parameters: dict[str, Any]
    context: QgsProcessingContext

    def value(self, name: str) -> Any:
        """What the user gave, or the default. None if there is neither, or the algorithm has no such parameter."""
        definition = self.algorithm.parameterDefinition(name)
        if definition is None:
            return None
        value = self.parameters.get(name)
        if isinstance(value, QgsProperty):
            value = value.value(self.context.expressionContext())[0]
        value = definition.defaultValue() if is_null(value) else value
        return None if is_null(value) or (isinstance(value, (str, list)) and not value) else value

    def read(self, kind: str, name: str) -> Any:
        """By QGIS's `parameterAs` of that kind."""
        return getattr(self.algorithm, f"parameterAs{kind}")(self.parameters, name, self.context)

    def destination(self, name: str) -> str:
        """Empty if the output was not asked for."""
        value = self.value(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            # Batch mode wraps even a cell that was left blank.
            definition = self.algorithm.parameterDefinition(name)
            blank = "" if definition.flags() & definition.Flag.FlagOptional else QgsProcessing.TEMPORARY_OUTPUT
            return value.sink.valueAsString(self.context.expressionContext())[0] or blank
        return "" if value is None else str(value)


def crs_text(crs: QgsCoordinateReferenceSystem) -> str:
    if not crs.isValid():
        return ""
    return crs.authid() if crs.authid().startswith("EPSG:") else crs.toWkt(crs.WktVariant.WKT_PREFERRED)
