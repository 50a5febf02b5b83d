from ...raster import land_surface
from ..shared.arguments import Raster, RasterOutput
from ..shared.rasters import read_stack
from ..shared.run import Run
from ..shared.workflow import workflow


@workflow
def day_night_difference(run: Run, day: Raster, night: Raster, *, output: RasterOutput = True) -> None:
    """Subtract night-time from daytime land surface temperature.

    Args:
        day: The daytime temperature, whose grid the result has.
        night: The same dates, on any grid.
        output: Day minus night, for the dates that both have.

    Example:
        >>> sample = api.load_sample_data("north_china").output
        >>> api.day_night_difference(sample / "lst_day.tif", sample / "lst_night.tif").output.exists()
        True
    """
    by_day, by_night = read_stack(run, day, "DAY"), read_stack(run, night, "NIGHT")
    run.outputs.write_stack("output", land_surface.day_night_difference(by_day, by_night, run.work))
