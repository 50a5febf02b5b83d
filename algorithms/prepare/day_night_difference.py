from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.rasters import raster, raster_output


class DayNightDifference(Algorithm):
    def displayName(self) -> str:
        return tr("Day-night temperature difference")

    def shortDescription(self) -> str:
        return tr("Subtracts night-time from daytime land surface temperature.")

    def shortHelpString(self) -> str:
        return tr(
            "Wet ground warms less by day, so the difference between day and night is a predictor of rain. Bands are "
            "paired by date, and the result is on the grid of the daytime layer. The downscaling tools add this "
            "difference themselves when they are given both temperatures."
        )

    def declare(self) -> Declarations:
        yield raster("DAY", tr("Daytime land surface temperature"), tr("One date or a series."))
        yield raster("NIGHT", tr("Night-time land surface temperature"), tr("The same dates, on any grid."))
        yield raster_output("OUTPUT", tr("Day-night difference"), tr("Day minus night, for the dates that both have."))
