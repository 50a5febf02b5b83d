"""Quantile delta mapping of a climate model's series."""

from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import advanced, choice, integer, report, seed, variable
from ..parameters.station_models import change_output
from ..parameters.table_outputs import table_output
from ..parameters.tables import observations, stations, table_options


class AdjustBias(Algorithm):
    def displayName(self) -> str:
        return tr("Adjust bias")

    def shortDescription(self) -> str:
        return tr("Gives a climate model's series the observed distribution, and keeps its projected change.")

    def shortHelpString(self) -> str:
        return tr(
            "<p>Quantile delta mapping. Use it when you have the model's own temperature or rain at the stations, for "
            "instance from 'Extract predictors', and no reanalysis. The change at each quantile is kept as a ratio "
            "for rain, and as a difference otherwise. The result is in the unit of the observations.</p>"
            "<p><b>Groups.</b> <i>month</i>: each calendar month apart. <i>window</i>: each day with the days around "
            "it, which avoids steps between months. <i>year</i>: all days together, for short records.</p>"
        )

    def declare(self) -> Declarations:
        return [
            *observations(),
            *observations(
                "HISTORICAL",
                tr("Model, historical run"),
                tr("The model's series of the same variable, for years that the observations also cover."),
            ),
            *observations("SCENARIO", tr("Model, scenario"), tr("The series to adjust, from the same model.")),
            variable(),
            stations(optional=True),
            choice("GROUPING", tr("Groups"), ["month", "window", "year"], tr("Which days are adjusted together.")),
            *advanced(
                integer("WINDOW", tr("Window (days)"), 31, tr("For the grouping 'window'."), least=5, most=365),
                integer(
                    "QUANTILES", tr("Quantiles"), 100, tr("The mapping is linear between them."), least=5, most=1000
                ),
                integer(
                    "YEARS",
                    tr("Years ranked together"),
                    40,
                    tr("A longer scenario is ranked in moving periods, so that its trend is kept. 0 means all."),
                    least=0,
                ),
            ),
            seed(),
            *table_options(),
            table_output("OUTPUT", tr("Adjusted series"), tr("The scenario, adjusted, in the column 'predicted'.")),
            change_output(),
            report(),
        ]
