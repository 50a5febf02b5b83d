"""A climate model's past and future at the stations, and the change between them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.align import dates_of
from ..data.series_table import UNOBSERVED, long_table
from ..data.stations import Series
from ..data.table import Table
from ..data.variables import Variable
from ..scores.ratios import known_mean
from ..text import DownscalingError, listing
from ..work import Work
from .climatology import monthly_means

_LONGEST_SLICE, _CLIMATE_YEARS = 40, 30


@dataclass(frozen=True, eq=False)
class Change:
    variable: Variable
    observed: Series
    historical: Series
    scenario: Series
    reference: tuple[np.ndarray, np.ndarray]  # the dates of `observed` and of `historical` that are compared

    @property
    def ids(self) -> tuple[str, ...]:
        return self.observed.ids

    @property
    def unit(self) -> str:
        return self.observed.unit

    @property
    def is_relative(self) -> bool:
        """Whether changes are in per cent."""
        return self.variable.is_amount

    @property
    def truth(self) -> Series:
        return self.observed.on_dates(self.reference[0])

    @property
    def past(self) -> Series:
        return self.historical.on_dates(self.reference[1])

    @property
    def future(self) -> Series:
        """The scenario, or the last thirty years of a long one."""
        years = dates_of(self.scenario).year
        is_long = np.ptp(years) > _LONGEST_SLICE
        return self.scenario.on_dates(years > years[-1] - _CLIMATE_YEARS) if is_long else self.scenario

    def by_month(self) -> np.ndarray:
        """As (month, station)."""
        return self.variable.anomaly(annual_cycle(self.future), annual_cycle(self.past))

    def overall(self) -> np.ndarray:
        """By station, over the months that both runs have."""
        return self.variable.anomaly(*self._future_and_past_means())

    def regional(self) -> float:
        """Of the stations' mean. A mean of percentages would be ruled by the driest of them."""
        return float(self.variable.anomaly(*map(known_mean, self._future_and_past_means())))

    def run_table(self, run: str) -> Table:
        """Of `historical` or `scenario`. A model's days are not the real ones, so none has an observation."""
        series = self.historical if run == "historical" else self.scenario
        columns = {
            "observed": np.array(np.nan),
            "predicted": series.values,
            "split": np.array(UNOBSERVED, object),
            "run": np.array(run, object),
        }
        return long_table(self.ids, dates_of(series), np.isfinite(series.values), **columns)

    def series_table(self) -> Table:
        """`station, date, observed, predicted, split, run`, for both runs."""
        past, future = self.run_table("historical"), self.run_table("scenario")
        return {name: np.concatenate([past[name], future[name]]) for name in past}

    def change_table(self) -> Table:
        """A row for each station: its `change`, and that of each month in `change_01` to `change_12`."""
        months = {f"change_{month:02d}": row for month, row in enumerate(self.by_month(), 1) if np.isfinite(row).any()}
        return {"station": np.array(self.ids, object), "change": self.overall(), **months}

    def check(self, work: Work) -> None:
        """Say which dates of the scenario got no value."""
        name, missing = self.scenario.name, np.isnan(self.scenario.values)
        if missing.all():
            raise DownscalingError(
                "No date of {name} can be projected: the observations or the historical run lack its months.", name=name
            )
        if missing.any():
            work.warn(
                "Some dates of {name} get no value, as an input is missing or the past lacks their month: {ids}.",
                name=name,
                ids=listing(f"{station} ({count})" for station, count in zip(self.ids, missing.sum(axis=0)) if count),
            )

    def _future_and_past_means(self) -> np.ndarray:
        cycles = np.array([annual_cycle(self.future), annual_cycle(self.past)])
        return known_mean(np.where(np.isnan(cycles).any(axis=0), np.nan, cycles), axis=1)


def annual_cycle(series: Series) -> np.ndarray:
    """As (month, station)."""
    return monthly_means(series.values, dates_of(series))
