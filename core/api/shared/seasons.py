"""The arguments that the seasonal workflows share."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ...data.stations import PredictorTable, Series
from ...data.variables import resolve_variable
from ...seasonal.anomalies import Reference, Seasons, seasonal_values
from ...seasonal.indices import seasonal_indices
from ...seasonal.months import Season, parse_months
from ...seasonal.sign_tree import SignTree
from ...seasonal.study import Study, plan_study
from .arguments import Between, Seed, VariableChoice, Year, words_in
from .workflow import Group


@dataclass
class Predictand(Group):
    """What a season is, and what is normal for it.

    Args:
        variable: `precipitation`, `temperature` or `other`, if the names and units do not say.
        season: Consecutive months, such as `[12, 1, 2]`. A season belongs to the year in which it ends.
        reference_start, reference_end: The years whose mean is the normal. By default, all.
        min_coverage: The least share of a season with data. Precipitation is scaled up to the whole.
    """

    variable: VariableChoice = "auto"
    season: str = "6,7,8"
    reference_start: Year = None
    reference_end: Year = None
    min_coverage: Annotated[float, Between(0.5, 1)] = 1

    @property
    def reference(self) -> Reference:
        return Reference(self.reference_start, self.reference_end)

    def seasons(self, series: Series) -> Seasons:
        variable = resolve_variable(self.variable, series)
        return seasonal_values(series, Season.parse(self.season), variable, self.run.work, self.min_coverage)


@dataclass
class Forecasting(Predictand):
    """A season, and how it is forecast from climate indices.

    Args:
        index_fields: The names or patterns of the indices to use, such as `nino*`. By default, all.
        predictor_months: Each index is averaged over the last such months before the season.
        year_before: Whether months inside the season are taken from the year before.
        calibration_end: The last year to fit on. Later ones are test years.
        forecast_year: By default, the season after the last one observed.
        criterion, max_depth, min_cases: How a tree splits, the most conditions in a rule, and its fewest years.
        seed: The same seed gives the same result.
    """

    index_fields: str = ""
    predictor_months: str = "12,1,2"
    year_before: bool = False
    calibration_end: str = ""
    forecast_year: Year = None
    criterion: Literal["gini", "entropy"] = "gini"
    max_depth: Annotated[int, Between(1, 6)] = 4
    min_cases: Annotated[int, Between(1)] = 3
    seed: Seed = 1

    @property
    def tree(self) -> SignTree:
        return SignTree(self.criterion, self.max_depth, self.min_cases)

    def study(self, series: Series, indices: PredictorTable, *, per_station: bool) -> Study:
        seasons, work = self.seasons(series), self.run.work
        months = parse_months(self.predictor_months, "PREDICTOR_MONTHS")
        return plan_study(
            seasons,
            seasonal_indices(indices, seasons.season, months, work, words_in(self.index_fields), self.year_before),
            work,
            reference=self.reference,
            calibration_end=seasons.season.last_year_by(self.calibration_end),
            forecast_year=self.forecast_year,
            per_station=per_station,
        )
