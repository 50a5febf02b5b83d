"""What a variable is: how it is recognised, summed, bounded, transformed and named."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..text import DownscalingError, listing
from .dates import Dates, Step
from .units import CELSIUS, MILLIMETRES, parse_unit

STANDARD_LAPSE_RATE = -6.5  # K/km

TRACE_BELOW_ZERO = -0.5  # mm: packing and spectral models leave dry cells a little negative
_TEMPERATURE_RANGE = (-98.5, 90.0)  # °C: satellites have seen land surfaces at -98 and 81
_KELVIN_RANGE = (150.0, 400.0)  # no climate lies here in °C or °F, and every one does in kelvin


class Variable(str, Enum):
    PRECIPITATION = "precipitation"
    TEMPERATURE = "temperature"
    OTHER = "other"

    @property
    def is_amount(self) -> bool:
        """An amount adds up over time, is never negative, and departs from normal by a ratio."""
        return self is Variable.PRECIPITATION

    @property
    def statistic(self) -> str:
        """What makes a long period of short ones."""
        return "sum" if self.is_amount else "mean"

    @property
    def unit(self) -> str:
        """What the readers convert to."""
        return {Variable.PRECIPITATION: MILLIMETRES, Variable.TEMPERATURE: CELSIUS}.get(self, "")

    @property
    def floor(self) -> float:
        """The least that an estimate may be."""
        return 0.0 if self.is_amount else -np.inf

    def possible_range(self, unit: str, seconds: ArrayLike = np.inf) -> tuple[float, np.ndarray]:
        """The limits for periods of these lengths. In another unit than `self.unit`, only the sign is known."""
        if self is Variable.TEMPERATURE and unit == self.unit:
            return _TEMPERATURE_RANGE[0], np.array(_TEMPERATURE_RANGE[1])
        if self.is_amount and unit == self.unit:
            # Jennings' (1950) envelope of record rain, 422 hours^0.475 mm. Up to ten days it is raised,
            # to hold the 4,936 and 5,678 mm that La Réunion had in four and in ten.
            growth = (np.asarray(seconds) / 3600) ** 0.475
            return TRACE_BELOW_ZERO, np.clip(6000, 422 * growth, 600 * growth)
        return TRACE_BELOW_ZERO if self.is_amount else -np.inf, np.array(np.inf)

    def transform(self, values: np.ndarray) -> np.ndarray:
        """To a scale on which errors are about equally large everywhere: the square root of an amount."""
        return np.sqrt(np.maximum(values, 0)) if self.is_amount else values

    def back_transform(self, values: np.ndarray) -> np.ndarray:
        return np.maximum(values, 0) ** 2 if self.is_amount else values

    def anomaly(self, values: np.ndarray, normal: np.ndarray) -> np.ndarray:
        """A percentage for an amount, which is NaN where the normal is zero. Otherwise a difference."""
        if self.is_amount:
            return 100 * ((values - normal) / np.where(normal == 0, np.nan, normal))
        return values - normal

    def from_anomaly(self, anomaly: np.ndarray, normal: np.ndarray) -> np.ndarray:
        return normal + anomaly * (normal / 100 if self.is_amount else 1)

    def anomaly_unit(self, unit: str = "") -> str:
        return "%" if self.is_amount else self.unit or unit

    @property
    def standard_name(self) -> str:
        """CF's name for it, in `self.unit`."""
        return {
            Variable.PRECIPITATION: "lwe_thickness_of_precipitation_amount",
            Variable.TEMPERATURE: "air_temperature",
        }.get(self, "")


_CF_METHODS = {"sum": "sum", "mean": "mean", "min": "minimum", "max": "maximum", "point": "point"}


@dataclass(frozen=True)
class CellMethod:
    """How a value stands for its period: `sum`, `mean`, `min`, `max` or `point`, and empty if unknown.

    A month's mean of daily maxima is `CellMethod("mean", within_days="max")`.
    """

    statistic: str = ""
    within_days: str = ""

    @classmethod
    def from_cf(cls, text: str) -> CellMethod:
        """From the clauses about time in a `cell_methods` attribute."""
        ours = {name: statistic for statistic, name in _CF_METHODS.items()}
        clauses = re.findall(r"\btime: (?:\w+: )*(\w+)( within days)?", text)
        within_days = [ours.get(name, "") for name, is_daily in clauses if is_daily]
        others = [ours.get(name, "") for name, is_daily in clauses if not is_daily]
        return cls(next(iter(others + within_days), ""), next(iter(within_days), ""))

    def to_cf(self) -> str:
        if not self.statistic:
            return ""
        whole = f"time: {_CF_METHODS[self.statistic]}"
        return f"time: {_CF_METHODS[self.within_days]} within days {whole} over days" if self.within_days else whole

    def then(self, statistic: str, *, of_days: bool) -> CellMethod:
        """After `statistic` is taken over several steps, which may be days."""
        if of_days and self.statistic in ("min", "max"):
            return CellMethod(statistic, self.within_days or self.statistic)
        return CellMethod(statistic, self.within_days)


class Described(Protocol):
    """A stack's header or a station series."""

    @property
    def name(self) -> str: ...

    @property
    def unit(self) -> str: ...

    @property
    def quantity(self) -> str: ...


_WORDS = {
    Variable.PRECIPITATION: re.compile(
        r"prec|precip\w*|rain(fall)?|prcp|pcp|ppt|pr|tp|rr|rsk|imerg|trmm|chirps|gpm|gsmap|niederschlag|.*降[水雨].*"
    ),
    Variable.TEMPERATURE: re.compile(
        r"temp|temperatur[ea]?|t(min|max|mean|avg|air|as|asmin|asmax|mp|mk|xk|nk|g|x|n)|t2m|2t|lst|.*(气温|温度).*"
    ),
}
_ANOMALY = re.compile(
    r"anom(?:aly)?|(?<!climate.)change|diff|resid|bias(?!.?(?:corr|adj))|delta|\bdtr\b|temperature.range"
)


def anomaly_word(text: str) -> str:
    """The word, if any, that marks a departure from a variable rather than the variable itself."""
    found = _ANOMALY.search(text.lower())
    return found[0] if found else ""


def recognise_variable(data: Described) -> Variable | None:
    """What the data states, or else what its unit or its names say, if they settle it."""
    return getattr(data, "variable", None) or named_variable(data.quantity, data.unit, data.name)


@lru_cache(maxsize=1 << 15)
def named_variable(quantity: str, unit: str = "", name: str = "") -> Variable | None:
    """What a unit says, or else the name of a quantity, or else that of its file."""
    parsed = parse_unit(unit)
    by_unit = [variable for variable in Variable if parsed and parsed.standard == variable.unit]
    for text in (quantity.lower(), name.lower()):
        words = re.findall(r"[^\W\d_]+", text) + re.findall(r"[^\W_]+", text)
        named = by_unit or [kind for kind, pattern in _WORDS.items() if any(map(pattern.fullmatch, words))]
        if len(named) == 1 and (text or not name):
            # A rain anomaly may be negative, so it must not be treated as rain.
            return None if anomaly_word(f"{quantity} {name}") else named[0]
    return None


def resolve_variable(choice: str, *inputs: Described) -> Variable:
    """The user's choice or, for `auto`, what the inputs agree on."""
    if choice != "auto":
        return Variable(choice)
    found = {variable for variable in map(recognise_variable, inputs) if variable is not None}
    if len(found) == 1:
        return found.pop()
    names = listing(data.name for data in inputs)
    if found:
        raise DownscalingError(
            "The names and units of {names} point to different variables. Check the inputs, or set VARIABLE.",
            names=names,
        )
    raise DownscalingError(
        "Neither the name nor the unit of {names} says which variable it is. "
        "Set VARIABLE to precipitation, temperature or other.",
        names=names,
    )


def is_kelvin(temperatures: ArrayLike) -> bool:
    """Whether temperatures, or their mean, can only be in kelvin."""
    known = np.asarray(temperatures)[np.isfinite(temperatures)]
    return bool(known.size) and bool(_KELVIN_RANGE[0] < np.median(known) < _KELVIN_RANGE[1])


def is_daily_rain(variable: Variable, dates: Dates | None) -> bool:
    """Or rain in shorter steps."""
    return variable.is_amount and dates is not None and dates.step <= Step.DAY
