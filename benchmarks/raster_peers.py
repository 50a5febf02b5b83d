"""What the default raster method is measured against: the North China paper's forest, and SAGA's GWR downscaler."""

import numpy as np
from osgeo import gdal
from scipy.ndimage import distance_transform_edt, zoom

gdal.UseExceptions()

# By default SAGA weights all cells within ten alike. These weight them by a Gaussian of so many cells.
SAGA_WEIGHTINGS = [["-DW_WEIGHTING=3", f"-DW_BANDWIDTH={cells}"] for cells in (1, 2, 4)]


def block_means(values, factor):
    blocks = values.reshape(*values.shape[:-2], -1, factor, values.shape[-1] // factor, factor)
    return np.ma.masked_invalid(blocks).mean(axis=(-3, -1), dtype=float).filled(np.nan)


def paper_forest(coarse, features, floor=None):
    """100 trees on the cell means of `features`, as (feature, row, column), and one cubic pass for the residuals."""
    from sklearn.ensemble import RandomForestRegressor

    factor = features.shape[1] // len(coarse)
    cells, pixels = block_means(features, factor), np.isfinite(features).all(axis=0)
    fitted = np.isfinite(cells).all(axis=0) & np.isfinite(coarse)
    forest = RandomForestRegressor(100, n_jobs=2, random_state=0).fit(cells[:, fitted].T, coarse[fitted])
    fine = np.full(pixels.shape, np.nan)
    fine[pixels] = forest.predict(features[:, pixels].T)
    residuals = coarse - block_means(fine, factor)
    nearest = distance_transform_edt(np.isnan(residuals), return_distances=False, return_indices=True)
    return np.clip(
        fine + zoom(residuals[tuple(nearest)], factor, order=3, mode="nearest", grid_mode=True), floor, np.inf
    )


def saga_command(folder, coarse, predictors, options=()):
    """It writes its own uncompressed format, before and after its correction of residuals."""
    inputs = ["-PREDICTORS", ";".join(map(str, predictors)), "-DEPENDENT", coarse]
    outputs = [word for name in ("REGRESSION", "REG_RESCORR") for word in (f"-{name}", f"{folder}/{name}.sgrd")]
    return ["saga_cmd", "-f=s", "statistics_regression", 14, *inputs, *outputs, *options]


def saga_result(folder, floor=None):
    dataset = gdal.Open(f"{folder}/REG_RESCORR.sdat")
    values = dataset.ReadAsArray()
    return np.clip(np.where(values == dataset.GetRasterBand(1).GetNoDataValue(), np.nan, values), floor, np.inf)
