from typing import Annotated, Literal

from ...data.variables import recognise_variable, resolve_variable
from ...stations import adjustment
from ...stations.quantiles import QuantileMapping
from ..shared.arguments import Between, ReportOutput, Seed, TableInput, TableOutput, VariableChoice
from ..shared.run import Run
from ..shared.station_models import with_positions, write_change, write_series
from ..shared.tables import Tables
from ..shared.workflow import workflow


@workflow
def adjust_bias(
    run: Run,
    observations: TableInput,
    historical: TableInput,
    scenario: TableInput,
    *,
    historical_field: str = "",
    scenario_field: str = "",
    variable: VariableChoice = "auto",
    stations: TableInput = None,
    grouping: Literal["month", "window", "year"] = "month",
    window: Annotated[int, Between(5, 365)] = 31,
    quantiles: Annotated[int, Between(5, 1000)] = 100,
    years: Annotated[int, Between(0)] = 40,
    seed: Seed = 1,
    tables: Tables,
    output: TableOutput = True,
    change: TableOutput = True,
    report: ReportOutput = False,
) -> None:
    """Give a climate model's series the observed distribution, and keep its projected change.

    Args:
        observations: The stations' values.
        historical, scenario: The model's series of the same variable, from its two runs.
        historical_field, scenario_field: Their columns, if the tables hold several variables.
        variable: `precipitation`, `temperature` or `other`, if the names and units do not say.
        stations: The stations' positions, to give the change a place.
        grouping: Whether days are adjusted by `month`, in a moving `window`, or for the whole `year`.
        window: In days.
        quantiles: The mapping is linear between them.
        years: A longer scenario is ranked in moving periods of this length. 0 means all together.
        seed: The same seed gives the same result.
        {tables}
        output: The adjusted scenario, in the column `predicted`.
        change: The scenario against the historical run, by station and month.
        report: A page that says whether the result can be trusted.

    Example:
        >>> import numpy as np, pandas as pd
        >>> past, future = pd.date_range("2001", periods=730), pd.date_range("2071", periods=730)
        >>> observed = pd.DataFrame({"A": np.random.default_rng(1).normal(10, 3, 730)}, past)
        >>> scenario = (observed + 5).set_axis(future)
        >>> result = api.adjust_bias(observed, observed + 2, scenario, variable="temperature")
        >>> round(float(result.change["change"].mean()), 1)
        3.0
    """
    observed = tables.observations(observations, variable)
    # The observations say which of a model's several variables is meant.
    meant = recognise_variable(observed) if variable == "auto" else None
    past = tables.modelled(historical, "HISTORICAL", historical_field, meant.value if meant else variable)
    future = tables.modelled(scenario, "SCENARIO", scenario_field, meant.value if meant else variable)
    kind = resolve_variable(variable, observed, past, future)
    observed, network = with_positions(observed, tables.optional_network(stations, observations), past, run.work)
    mapping = QuantileMapping(grouping=grouping, window=window, quantiles=quantiles, years=years, seed=seed)
    result = adjustment.adjust_bias(observed, past, future, kind, mapping, run.work.part(0.3, 0.9))
    write_series(run, result.change.run_table("scenario"), kind, observed.unit)
    write_change(run, result.change, network)
    if report:
        from ...report.station_change import adjustment_report

        run.write_report(adjustment_report(result, network))
