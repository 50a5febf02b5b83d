from typing import Annotated, Optional

from ...raster import aggregate as cells
from ...spatial.resample import footprint, on_grid
from ...text import DownscalingError
from ..shared.arguments import Between, Raster, RasterOutput, Share
from ..shared.rasters import read_grid, read_optional_stack, read_stack
from ..shared.run import Run
from ..shared.workflow import workflow


@workflow
def aggregate(
    run: Run,
    input: Raster,
    coarse: Raster = None,
    *,
    factor: Annotated[Optional[int], Between(2)] = None,
    min_coverage: Share = 0.5,
    grid: Raster = None,
    output: RasterOutput = True,
) -> None:
    """Average a fine raster over the cells of a coarse one.

    Args:
        input: The fine raster.
        coarse: Any raster on the grid that is wanted.
        factor: Or else how many pixels wide a cell is.
        min_coverage: A cell gets a mean only if this share of it has values.
        grid: A raster to whose pixels the input is resampled first.
        output: The means.

    Example:
        >>> sample = api.load_sample_data("raster").output
        >>> api.aggregate(sample / "dem.tif", sample / "rain.tif", output="coarse_dem.tif").output.name
        'coarse_dem.tif'
    """
    if (coarse is None) == (factor is None):
        raise DownscalingError("Give either COARSE or FACTOR.")
    fine, wanted = read_stack(run, input, "INPUT"), read_optional_stack(run, coarse, "COARSE")
    if pixels := read_grid(run, grid):
        fine = on_grid(fine, pixels.subgrid(footprint(fine.grid, pixels) or pixels.full))
    wanted = wanted or cells.blocks_of(fine, factor or 1)
    cells.aggregate(fine, wanted, run.outputs.sink("output"), run.work, min_coverage)
