import re
from typing import Optional

import numpy as np

from ...data.grid import Bounds
from ...io.grids import Reading
from ...io.grids.summary import log_summary
from ...text import DownscalingError
from ..shared.arguments import Raster, RasterOutput
from ..shared.rasters import file_or_folder, import_stack
from ..shared.run import Run
from ..shared.workflow import workflow


@workflow
def import_grid(
    run: Run,
    input: Raster = None,
    *,
    folder: Raster = None,
    name: str = "",
    extent: str = "",
    start: str = "",
    end: str = "",
    level: str = "",
    member: str = "",
    unit: str = "",
    scale: Optional[float] = None,
    nodata: Optional[float] = None,
    crs: str = "",
    output: RasterOutput = True,
) -> None:
    """Turn downloaded files into one dated raster, in mm or °C.

    Args:
        input, folder: A file, an archive or a folder, as either.
        name, level, member: Which grid, where the files hold several.
        extent: `west,east,south,north`, as in QGIS, and `[EPSG:4326]` after it if it is not in the grid's CRS.
        start, end: The first and the last date. They give a lone undated band its period.
        unit, scale, crs: In place of the file's own.
        nodata: A stored value that means missing.
        output: A band for each date.

    Example:
        >>> sample = api.load_sample_data("raster").output
        >>> api.import_grid(sample / "rain.tif", start="1999-06", end="1999-08", output="summer.tif").output.name
        'summer.tif'
    """
    bounds, extent_crs = _bounds(extent)
    reading = Reading(
        name=name,
        level=level,
        member=member,
        extent=bounds,
        extent_crs=extent_crs,
        start=start,
        end=end,
        crs=crs,
        unit=unit,
        scale=scale,
        nodata=nodata,
        is_import=True,
    )
    stack = import_stack(run, file_or_folder(input, folder), reading)
    log_summary(stack.header, run.work)
    run.outputs.write_stack("output", stack, run.work.part(0.3, 1))


def _bounds(extent: str) -> tuple[Optional[Bounds], str]:
    if not extent:
        return None, ""
    numbers, _, crs = extent.removesuffix("]").partition("[")
    edges = re.findall(r"[-+]?[\d.]*\d(?:e[-+]?\d+)?", numbers)
    if len(edges) != 4 or not np.isfinite(np.array(edges, float)).all():
        raise DownscalingError("{name} must be a layer, or west,east,south,north [EPSG:4326].", name="EXTENT")
    west, east, south, north = map(float, edges)
    return Bounds(west, south, east, north), crs
