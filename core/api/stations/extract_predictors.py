from ...stations import extraction
from ...text import DownscalingError
from ..shared.arguments import Raster, TableInput, TableOutput
from ..shared.rasters import file_or_folder, read_every_variable
from ..shared.run import Run
from ..shared.tables import Tables
from ..shared.workflow import workflow


@workflow
def extract_predictors(
    run: Run,
    input: Raster = None,
    stations: TableInput = None,
    *,
    folder: Raster = None,
    start: str = "",
    end: str = "",
    gradients: bool = True,
    airflow: bool = True,
    tables: Tables,
    output: TableOutput = True,
) -> None:
    """Interpolate every variable and level of a reanalysis or a climate model to stations.

    Args:
        input, folder: A file, a folder or an xarray Dataset, as either.
        stations: The stations' positions.
        start, end: The first and the last date, such as `2014` or `2014-04-30`.
        gradients: Whether to add each variable's change per 100 km to the east and to the north.
        airflow: Whether to add airflow strength and vorticity, from the winds or else the pressure, at each level.
        {tables}
        output: Station, date and a column for each variable.

    Example:
        >>> import pandas as pd
        >>> sample = api.load_sample_data("station_projection").output
        >>> result = api.extract_predictors(sample / "reanalysis.nc", pd.read_csv(sample / "stations.csv"))
        >>> list(result.output.columns[:2])
        ['station', 'date']
    """
    stacks = read_every_variable(run, file_or_folder(input, folder))
    network = None if stations is None else tables.network(stations, near=stacks[0].grid)
    if network is None:
        raise DownscalingError("Give the stations' positions as STATIONS.")
    stacks = [stack.between(start, end) if stack.dates else stack for stack in stacks]
    table = extraction.extract_predictors(stacks, network, run.work.part(0, 0.7), gradients=gradients, airflow=airflow)
    run.outputs.write_table("output", extraction.predictor_rows(table), work=run.work.part(0.7, 1))
