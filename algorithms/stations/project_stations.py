"""From a climate model's predictors to future series at stations."""

from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import flag, report
from ..parameters.station_models import change_output, methods_help, model_choices, model_details, reanalysis_inputs
from ..parameters.table_outputs import scores_output, table_output
from ..parameters.tables import table, table_options


class ProjectStations(Algorithm):
    def displayName(self) -> str:
        return tr("Project station climate")

    def shortDescription(self) -> str:
        return tr("Fits each station on a reanalysis, and applies it to a climate model's past and future.")

    def shortHelpString(self) -> str:
        about = tr(
            "<p>Gives daily series at stations under a climate scenario. Make the three tables of predictors with "
            "'Extract predictors'. Their columns match by name, and the model's units may differ from the "
            "reanalysis's: its bias is removed month by month, and its change is kept.</p>"
            "<p>The output holds both of the model's runs. Compare the scenario with the historical run, not with "
            "the observations.</p>"
        )
        return about + methods_help()

    def declare(self) -> Declarations:
        return [
            *reanalysis_inputs(),
            table(
                "HISTORICAL",
                tr("Model predictors, historical run"),
                tr("The same predictors from the climate model, for years that the reanalysis also covers."),
            ),
            table("SCENARIO", tr("Model predictors, scenario"), tr("The same model's future, in the same units.")),
            *model_choices(tr("A year, month or day. Empty means the whole record, scored by cross-validation.")),
            flag(
                "RESTORE_VARIANCE",
                tr("Restore the variance"),
                False,
                tr(
                    "A regression varies less than the weather. This adds the model's real errors as noise, which "
                    "matters for counting hot or cold days. Rain has its full variance anyway."
                ),
            ),
            *model_details(),
            *table_options(),
            table_output("OUTPUT", tr("Projected series"), tr("The column 'run' says historical or scenario.")),
            change_output(),
            scores_output(tr("How well the models reproduce the observations from the reanalysis."), points=True),
            report(),
        ]
