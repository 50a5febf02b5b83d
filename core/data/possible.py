"""The one check of values against what their variable can be."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..text import DownscalingError, listing
from ..work import Work
from .dates import Dates
from .stations import Series
from .variables import Variable

_MOST_IMPOSSIBLE = 1 / 3  # about half of all anomalies are negative


def possible_values(
    values: np.ndarray, variable: Variable, name: str, unit: str, dates: Dates | None
) -> tuple[np.ndarray, np.ndarray]:
    """Values whose first axis is `dates`, with NaN for the impossible ones, and where those were.

    Rain a trace below zero is zero. Many different impossible values are no slips, and stop the run.
    """
    least, most = variable.possible_range(unit, np.inf if dates is None else dates.seconds)
    impossible = (values < least) | (values > np.reshape(most, (-1,) + (1,) * (values.ndim - 1)))
    wrong = values[impossible]
    # One or two recurring values are codes for missing data.
    if wrong.size > _MOST_IMPOSSIBLE * np.isfinite(values).sum() and np.unique(wrong).size > 2:
        raise DownscalingError(
            "{name} holds many values from {low:g} to {high:g}, which {variable} cannot be. "
            "Check its unit. If it holds anomalies, set VARIABLE to other.",
            name=name,
            low=wrong.min(),
            high=wrong.max(),
            variable=variable.value,
        )
    return np.where(impossible, np.nan, np.maximum(values, variable.floor)), impossible


def possible_series(series: Series, variable: Variable, work: Work) -> Series:
    """`series` as a record of `variable`, without impossible values. A warning names them."""
    values, impossible = possible_values(series.values, variable, series.name, series.unit, series.dates)
    if impossible.any():
        stations = listing(series.take(impossible.any(axis=0)).ids)
        warn_impossible(series.name, series.values[impossible], variable, stations, work)
    return replace(series, values=values, variable=variable)


def warn_impossible(name: str, values: np.ndarray, variable: Variable, places: str, work: Work) -> None:
    work.warn(
        "{name} has {count} negative or extreme values that {variable} cannot have ({values}), "
        "which are left out. They are at {places}.",
        name=name,
        count=values.size,
        variable=variable.value,
        values=listing((f"{value:g}" for value in np.unique(values)), 4),
        places=places,
    )
