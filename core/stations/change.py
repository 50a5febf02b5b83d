"""A climate model's past and future at the stations, and the change between them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.dates import Dates
from ..data.series_table import UNOBSERVED, long_table
from ..data.table import Table
from ..data.variables import Variable
from ..scores.ratios import known_mean, ratio
from ..text import DownscalingError, listing
from ..work import Work

_LONGEST_SLICE, _CLIMATE_YEARS = 40, 30


@dataclass(frozen=True, eq=False)
class Run:
    dates: Dates
    values: np.ndarray  # (date, station)

    def on_dates(self, index: np.ndarray) -> Run:
        return Run(self.dates[index], self.values[index])

    def monthly_means(self) -> np.ndarray:
        """As (month, station), NaN where there is no value."""
        return np.array([known_mean(self.values[self.dates.month == month]) for month in range(1, 13)])

    def table(self, ids: tuple[str, ...], name: str) -> Table:
        """A model's days are not the real ones, so none has an observation."""
        columns = {
            "observed": np.array(np.nan),
            "predicted": self.values,
            "split": np.array(UNOBSERVED, object),
            "run": np.array(name, object),
        }
        return long_table(ids, self.dates, np.isfinite(self.values), **columns)


@dataclass(frozen=True, eq=False)
class Change:
    ids: tuple[str, ...]
    variable: Variable
    unit: str
    observed: Run
    historical: Run
    scenario: Run
    reference: tuple[np.ndarray, np.ndarray]  # the dates of `observed` and of `historical` that are compared

    @property
    def is_relative(self) -> bool:
        """Whether changes are in per cent."""
        return self.variable is Variable.PRECIPITATION

    @property
    def truth(self) -> Run:
        return self.observed.on_dates(self.reference[0])

    @property
    def past(self) -> Run:
        return self.historical.on_dates(self.reference[1])

    @property
    def future(self) -> Run:
        """The scenario, or the last thirty years of a long one."""
        years = self.scenario.dates.year
        return (
            self.scenario.on_dates(years > years[-1] - _CLIMATE_YEARS)
            if np.ptp(years) > _LONGEST_SLICE
            else self.scenario
        )

    def by_month(self) -> np.ndarray:
        """As (month, station)."""
        return self._difference(self.past.monthly_means(), self.future.monthly_means())

    def overall(self) -> np.ndarray:
        """By station, over the months that both runs have."""
        return self._difference(*self._means())

    def regional(self) -> float:
        """Of the stations' mean. A mean of percentages would be ruled by the driest of them."""
        return float(self._difference(*map(known_mean, self._means())))

    def run_table(self, run: str) -> Table:
        """Of the run `historical` or `scenario`."""
        return getattr(self, run).table(self.ids, run)

    def series_table(self) -> Table:
        """`station, date, observed, predicted, split, run`, for both runs."""
        past, future = self.historical.table(self.ids, "historical"), self.scenario.table(self.ids, "scenario")
        return {name: np.concatenate([past[name], future[name]]) for name in past}

    def change_table(self) -> Table:
        """A row for each station: its `change`, and that of each month in `change_01` to `change_12`."""
        months = {f"change_{month:02d}": row for month, row in enumerate(self.by_month(), 1) if np.isfinite(row).any()}
        return {"station": np.array(self.ids, object), "change": self.overall(), **months}

    def check(self, name: str, work: Work) -> None:
        """Say which dates of the scenario got no value."""
        missing = np.isnan(self.scenario.values)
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

    def _means(self) -> tuple[np.ndarray, np.ndarray]:
        past, future = self.past.monthly_means(), self.future.monthly_means()
        gaps = 0 * (past + future)
        return known_mean(past + gaps), known_mean(future + gaps)

    def _difference(self, past: np.ndarray, future: np.ndarray) -> np.ndarray:
        return 100 * (ratio(future, past) - 1) if self.is_relative else future - past
