"""A season's outlook for each cell of a grid."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from qgis.core import QgsProcessing, QgsProcessingOutputLayerDefinition, QgsProcessingOutputNumber

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import report, seed
from ..parameters.rasters import raster, raster_output
from ..parameters.seasons import index_inputs, season
from ..parameters.table_outputs import usual
from ..parameters.tables import table_options

if TYPE_CHECKING:
    from ...core.api.shared.run import Result
    from ..glue.job import Job


class SeasonalMap(Algorithm):
    def displayName(self) -> str:
        return tr("Seasonal outlook map")

    def shortDescription(self) -> str:
        return tr("Maps the odds of a dry, normal or wet season, from sea temperatures, model hindcasts or indices.")

    def shortHelpString(self) -> str:
        return tr(
            "Give a raster of past rain or temperature, the months of the season, and predictors: grids of sea "
            "temperature, the hindcasts of one or more models, climate indices, or any of them together. "
            "It needs at least 15 years; 30 are better.\n\n"
            "The outlook shows the likeliest third of past seasons, shaded by its probability. Every past year is "
            "forecast too, by a model that did not see it. The map is grey where those forecasts did not beat "
            "climatology, and masked where the season is dry."
        )

    def declare(self) -> Declarations:
        yield raster("INPUT", tr("Past rain or temperature"), tr("Days, months, or a band for each season."))
        yield from season()
        yield from index_inputs()
        yield from table_options(positions=False, unit=False)
        yield seed()
        classes = tr("The likeliest tercile and its probability as classes, with dry and unskilful places masked.")
        yield usual(raster_output("OUTLOOK", tr("Outlook"), classes, optional=True))
        yield raster_output("OUTPUT", tr("Probabilities"), tr("The bands p_below, p_normal and p_above, from 0 to 1."))
        yield raster_output("SKILL", tr("Skill"), tr("Each cell's RPSS. Above zero beats climatology."), optional=True)
        yield report()
        yield QgsProcessingOutputNumber("RPSS", tr("RPSS over all cells, in years left out"))
        yield QgsProcessingOutputNumber("YEAR", tr("The year of the map"))

    def execute(self, job: Job) -> Result:
        # No renderer can draw the likeliest of three bands, so whoever loads them gets the outlook above them.
        output = job.dialog.value("OUTPUT")
        if getattr(output, "destinationProject", None) and "OUTLOOK" not in job.dialog.parameters:
            outlook = QgsProcessingOutputLayerDefinition(QgsProcessing.TEMPORARY_OUTPUT, output.destinationProject)
            job.dialog = replace(job.dialog, parameters={**job.dialog.parameters, "OUTLOOK": outlook})
        return super().execute(job)
