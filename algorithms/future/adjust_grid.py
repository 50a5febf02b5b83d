"""Quantile delta mapping of a climate model's grids, onto an observed grid."""

from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import advanced, date_range, report, variable
from ..parameters.quantile_mapping import groups_help, quantile_mapping
from ..parameters.rasters import raster, raster_output, rasters


class AdjustGrid(Algorithm):
    def displayName(self) -> str:
        return tr("Adjust a climate model to an observed grid")

    def shortDescription(self) -> str:
        return tr("Gives a model's days or months the observed pattern and distribution, and keeps its change.")

    def shortHelpString(self) -> str:
        about = tr(
            "<p>Makes daily or monthly maps of a future climate, for counting hot days or driving another model. The "
            "climate model is interpolated to the observed grid, which may be much finer. Each pixel then gets its "
            "observed distribution and wet days, moved by the model's change of the mean and of each quantile.</p>"
            "<p>The dates are the model's, in its own calendar. The first and last date choose a part of the "
            "scenario. To adjust minimum and maximum temperature as a pair that never cross, give the maximum here "
            "and the minimum under Advanced Parameters.</p>"
        )
        return about + groups_help()

    def declare(self) -> Declarations:
        observed = tr("A series of days or months, such as E-OBS, CHIRPS or a merged map. The result takes its grid.")
        past = tr("One model's files or their folder, for years that the observations also cover.")
        pair = tr("For a pair of temperatures, with the maximum as the main input.")
        compare = tr("Compare the scenario with this, not with the observations.")
        return [
            raster("OBSERVED", tr("Observed grid"), observed),
            rasters("HISTORICAL", tr("Model, historical run"), past),
            rasters("SCENARIO", tr("Model, scenario"), tr("The same model's future.")),
            variable(),
            *date_range(),
            *quantile_mapping(),
            *advanced(
                raster("OBSERVED_MIN", tr("Observed minimum temperature"), pair, optional=True),
                rasters("HISTORICAL_MIN", tr("Minimum temperature, historical run"), pair, optional=True),
                rasters("SCENARIO_MIN", tr("Minimum temperature, scenario"), pair, optional=True),
            ),
            raster_output("OUTPUT", tr("Adjusted scenario"), tr("On the observed grid, with a band for each date.")),
            raster_output("ADJUSTED_HISTORICAL", tr("Adjusted historical run"), compare, optional=True),
            *advanced(
                raster_output("OUTPUT_MIN", tr("Adjusted minimum temperature"), pair, optional=True),
                raster_output(
                    "ADJUSTED_HISTORICAL_MIN", tr("Historical run of the minimum temperature"), pair, optional=True
                ),
            ),
            report(),
        ]
