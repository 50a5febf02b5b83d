"""The one check of values against what their variable can be."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..text import DownscalingError, listing
from ..work import Work
from .stack import Header
from .stations import Series
from .variables import Variable

_ALL = slice(None)
_MOST_IMPOSSIBLE = 1 / 3  # about half of all anomalies are negative


def possible_values(
    values: np.ndarray, variable: Variable, source: Header | Series, dates: slice | list[int] = _ALL
) -> tuple[np.ndarray, np.ndarray]:
    """Values whose first axis is those `dates` of `source`, with NaN for the impossible ones, and where they were.

    Rain a trace below zero is zero. Many different impossible values are no slips, and stop the run.
    """
    # A lone date does not say how long its period is.
    seconds = source.dates.seconds[dates] if source.dates and len(source.dates) > 1 else np.inf
    least, most = variable.possible_range(source.unit, seconds)
    impossible = (values < least) | (values > np.reshape(most, (-1,) + (1,) * (values.ndim - 1)))
    wrong = values[impossible]
    # One or two recurring values are codes for missing data.
    if wrong.size > _MOST_IMPOSSIBLE * np.isfinite(values).sum() and np.unique(wrong).size > 2:
        raise DownscalingError(
            "{name} holds many values from {low:g} to {high:g}, which {variable} cannot be. "
            "Check its unit. If it holds anomalies, set VARIABLE to other.",
            name=source.name,
            low=wrong.min(),
            high=wrong.max(),
            variable=variable.value,
        )
    return np.where(impossible, np.nan, np.maximum(values, variable.floor)), impossible


def possible_series(series: Series, variable: Variable, work: Work) -> Series:
    """`series` as a record of `variable`, without impossible values. A warning names them."""
    values, impossible = possible_values(series.values, variable, series)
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
