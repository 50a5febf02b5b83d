from __future__ import annotations

from qgis.core import QgsProcessingOutputNumber

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters.basic import advanced, report, text, variable
from ..parameters.rasters import raster_output, rasters
from ..parameters.table_outputs import table_output, usual


class ProjectRaster(Algorithm):
    def displayName(self) -> str:
        return tr("Project a raster into the future")

    def shortDescription(self) -> str:
        return tr("Lays the change of any number of climate models on fine normals, and maps their spread.")

    def shortHelpString(self) -> str:
        return tr(
            "<p>Gives a future climate on the pixels of your baseline, such as WorldClim, CHELSA or your own maps. "
            "The detail comes from the baseline. Only the change comes from the models: a difference for "
            "temperature and a ratio for precipitation, for each calendar month.</p>"
            "<p>Give CMIP or CORDEX files as you downloaded them, daily or monthly. To add a whole folder, press "
            "'…' and then 'Add Directory'. The same folder may serve for both runs. The files are sorted into "
            "models, members and scenarios, the baseline's variable is picked, and each model gets one vote.</p>"
            "<p>The maps show the median of the models. The report says how far they differ, and whether the change "
            "stands out from natural variability.</p>"
        )

    def declare(self) -> Declarations:
        yield rasters(
            "BASELINE",
            tr("Fine baseline"),
            tr("Monthly normals as twelve bands, twelve files or their folder, or a daily or monthly series."),
        )
        yield rasters("HISTORICAL", tr("Historical runs"), tr("Files or folders, of any number of climate models."))
        yield rasters("SCENARIO", tr("Scenario runs"), tr("Files or folders with the same models' future."))
        period = tr("A year or a month, such as 2071 or 2070-12. It is included. Take 20 or 30 years.")
        yield text("START", tr("First year of the future period"), period, optional=False)
        yield text("END", tr("Last year of the future period"), period, optional=False)
        reference = tr(
            "The years that the baseline stands for. Empty means those that its dates or its name give. "
            "Years after the end of the historical runs are taken from the scenario."
        )
        yield text("REFERENCE_START", tr("First year of the reference period"), reference)
        yield text("REFERENCE_END", tr("Last year of the reference period"), reference)
        yield text("EXPERIMENT", tr("Scenario to use"), tr("Needed where the files hold several, such as ssp245."))
        yield variable()
        yield from advanced(
            text(
                "MODEL_VARIABLE",
                tr("Variable of the models"),
                tr("Their name for it, such as tasmax. Empty means the one that matches the baseline."),
            )
        )
        yield raster_output("OUTPUT", tr("Future climate"), tr("A band for each calendar month: the models' median."))
        optional = {
            "CHANGE": (tr("Change"), tr("The models' median: in per cent for precipitation, else a difference.")),
            "CHANGE_LOW": (tr("Change, low end"), tr("The 10th percentile of the models' changes.")),
            "CHANGE_HIGH": (tr("Change, high end"), tr("The 90th percentile of the models' changes.")),
            "AGREEMENT": (tr("Agreement"), tr("The share of the models that agree on the sign of the change.")),
        }
        yield from (usual(raster_output(name, *words, optional=True)) for name, words in optional.items())
        yield usual(
            table_output(
                "MODELS", tr("Models"), tr("A row for each model, with its change of the area's mean."), optional=True
            )
        )
        yield report()
        yield QgsProcessingOutputNumber("MEDIAN_CHANGE", tr("Median change of the area's mean"))
        yield QgsProcessingOutputNumber("STANDS_OUT", tr("Share of models whose change is beyond natural variability"))
