from ...stations import projection
from ..shared.arguments import ReportOutput, TableInput, TableOutput
from ..shared.run import Run
from ..shared.station_models import StationModels, with_positions, write_change, write_scores, write_series
from ..shared.tables import Tables
from ..shared.workflow import workflow


@workflow
def project_stations(
    run: Run,
    predictors: TableInput,
    observations: TableInput,
    historical: TableInput,
    scenario: TableInput,
    *,
    stations: TableInput = None,
    models: StationModels,
    restore_variance: bool = False,
    tables: Tables,
    output: TableOutput = True,
    change: TableOutput = True,
    scores: TableOutput = True,
    report: ReportOutput = False,
) -> None:
    """Fit each station on a reanalysis, and apply it to a climate model's past and future.

    Args:
        predictors: The reanalysis at the stations, as `extract_predictors` gives it.
        observations: The stations' values.
        historical, scenario: The same predictors from the model's two runs.
        stations: The stations' positions, to give the results a place.
        {models}
        restore_variance: Whether to add the model's real errors as noise, for counting hot or cold days.
        {tables}
        output: Both runs, told apart by the column `run`.
        change: The scenario against the historical run, by station and month.
        scores: How well the models reproduce the observations from the reanalysis.
        report: A page that says whether the result can be trusted.

    Example:
        >>> import pandas as pd
        >>> sample = api.load_sample_data("station_projection").output
        >>> files = [sample / f"{name}.nc" for name in ("reanalysis", "model_historical", "model_scenario")]
        >>> known, past, future = (api.extract_predictors(file, sample / "stations.csv").output for file in files)
        >>> tmax = pd.read_csv(sample / "tmax.csv")
        >>> result = api.project_stations(known, tmax, past, future, variable="temperature", method="linear")
        >>> bool(result.change["change"].mean() > 1)
        True
    """
    table, observed, settings = models.read(tables, predictors, observations)
    past, future = tables.predictors(historical, "HISTORICAL"), tables.predictors(scenario, "SCENARIO")
    observed, network = with_positions(observed, tables.optional_network(stations, observations), table, run.work)
    result = projection.project_stations(
        table, observed, past, future, settings, run.work.part(0.1, 0.9), restore_variance=restore_variance
    )
    write_series(run, result.change.series_table(), settings.variable, observed.unit)
    write_change(run, result.change, network)
    write_scores(run, result.calibration.scores, network)
    if report:
        from ...report.station_change import projection_report

        run.write_report(projection_report(result, network))
