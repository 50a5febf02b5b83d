from __future__ import annotations

from ...core.text import tr
from ..base import Algorithm, Declarations
from ..parameters import downscaling, learners
from ..parameters.basic import advanced, report, seed, variable
from ..parameters.rasters import raster_output, rasters


class RegressionDownscale(Algorithm):
    def displayName(self) -> str:
        return tr("Regress and predict (no correction)")

    def shortDescription(self) -> str:
        return tr("Fits a coarse raster on its predictors and predicts it on the fine grid.")

    def shortHelpString(self) -> str:
        return tr(
            "The first half of 'Downscale raster', for models that work step by step. The result does not yet "
            "average back to the input: follow it with 'Correct residuals'."
        )

    def declare(self) -> Declarations:
        return [
            downscaling.coarse_input(),
            variable(),
            *downscaling.predictors(),
            *advanced(
                rasters(
                    "COARSE_PREDICTORS",
                    tr("Predictors on the coarse grid"),
                    tr("Results of 'Aggregate to a coarse grid' to fit on. Without them, this step aggregates."),
                    optional=True,
                )
            ),
            *downscaling.target(),
            *downscaling.method(),
            *downscaling.lapse_rate(),
            seed(),
            raster_output("OUTPUT", tr("Uncorrected"), tr("A GeoTIFF with a band for each date.")),
            learners.importance_output(),
            report(),
            downscaling.self_check_output(),
        ]
