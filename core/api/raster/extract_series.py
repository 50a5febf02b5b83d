from contextlib import suppress
from typing import Literal, Union

from ...data.grid import Grid
from ...data.stations import Network
from ...io.tables.network import to_network
from ...io.tables.sources import TableFile, features_of, is_plain
from ...io.zones import is_table_of_points, read_zones
from ...raster.zones import point_series, polygon_series
from ...spatial.polygons import Polygons
from ...text import DownscalingError
from ..shared.arguments import Raster, ReportOutput, Share, TableInput, TableOutput
from ..shared.rasters import read_stack
from ..shared.run import Run
from ..shared.tables import Tables, has_positions, table_source
from ..shared.workflow import workflow


@workflow
def extract_series(
    run: Run,
    input: Raster,
    zones: TableInput,
    *,
    start: str = "",
    end: str = "",
    min_coverage: Share = 0.0,
    layout: Literal["long", "wide"] = "long",
    tables: Tables,
    output: TableOutput = True,
    report: ReportOutput = False,
) -> None:
    """Give the mean of each polygon, or the value at each point, for every date of a raster.

    Args:
        input: The raster.
        zones: Polygons or points, or a table with an id and coordinates.
        start, end: The first and the last date, such as `2014` or `2014-04-30`.
        min_coverage: A polygon of which a smaller share has data gets no value.
        layout: `long` has a row for each zone and date, and `wide` a column for each zone.
        {tables}
        output: The series.
        report: A page with the series drawn.

    Example:
        >>> sample = api.load_sample_data("raster_with_gauges").output
        >>> result = api.extract_series(sample / "coarse_rain.tif", sample / "zones.geojson")
        >>> result.output.read_text().splitlines()[0]
        'station,date,value,coverage,unit,variable'
    """
    stack, work = read_stack(run, input, "INPUT").between(start, end), run.work.part(0, 0.9)
    found = _read_zones(run, zones, tables, stack.grid)
    if isinstance(found, tuple):
        series = polygon_series(stack, *found, work, min_coverage)
    else:
        series = point_series(stack, found, work)
    if layout == "wide" and stack.header.unit:
        work.info("The values are in {unit}.", unit=stack.header.unit)
    table = series.wide_table() if layout == "wide" else series.long_table()
    run.outputs.write_table("output", table, work=run.work.part(0.9, 1))
    if report:
        from ...report.zone_series import zone_series_report

        run.write_report(zone_series_report(series))


def _read_zones(run: Run, zones: TableInput, tables: Tables, near: Grid) -> Union[Network, tuple[list[str], Polygons]]:
    source, layer = table_source(run, zones, "ZONES"), None
    # A text table may hold polygons as WKT, or may be one that only our own reader can open.
    with suppress(*[DownscalingError] * (isinstance(source, TableFile) and is_plain(source.path))):
        layer = features_of(source)
    if layer is not None and not is_table_of_points(layer, tables.id_field):
        return read_zones(layer, tables.id_field, run.work)
    sheet = tables.sheet(source, "ZONES", has_positions)
    network = to_network(sheet, near)
    if network is None:
        raise DownscalingError("{name} holds neither polygons nor points.", name=sheet.name)
    return network
