"""The times of a NetCDF or HDF array."""

from __future__ import annotations

import re
from dataclasses import replace
from math import prod

import numpy as np

from ...data.calendars import DAY
from ...data.dates import CLIMATOLOGY_YEAR, Dates
from ...text import DownscalingError
from ..tags import has_tags
from .axes import Array, Axis, Contents
from .field import Timing
from .names import dates_in, timing_of
from .products import product_of
from .times import as_climatology, axis_timing, header_timing

_PERIOD_WORDS = {1: r"\b(monthly|mon|P1M|avg[au][ad]|moda)\b", 12: r"\b(annual|yearly|yr|P1Y)\b"}


def array_timing(contents: Contents, array: Array, axis: Axis | None) -> Timing | None:
    timing = _stated(contents, array, axis)
    in_header = header_timing(contents.attributes) if axis is None or axis.size == 1 else None
    if timing is None or timing.end is not None:
        return timing or in_header
    # A header may give the span of the whole data set, so it counts only if it is short and holds the stamp.
    if in_header and in_header.start <= timing.start <= in_header.end <= in_header.start + 31 * DAY:  # type: ignore[operator]
        return in_header
    return _with_words(timing, contents, array)


def forecast_timings(contents: Contents, array: Array, time: Axis, step: Axis) -> list[Timing] | None:
    """For each step of a forecast, the times for which it is valid. Files converted from GRIB are laid out so."""
    valid = contents.beside(array, "valid_time")
    if valid is None or valid.dimensions != (time.name, step.name):
        return None
    return [_with_words(_timing_along(valid, stamps, None), contents, array) for stamps in valid.values.T]


def _stated(contents: Contents, array: Array, axis: Axis | None) -> Timing | None:
    if axis is None:
        found = (contents.beside(array, name) for name in ("valid_time", "time"))
        coordinate = next((one for one in found if one is not None and prod(one.shape) == 1), None)
        return None if coordinate is None else _coordinate_timing(contents, coordinate)
    if axis.coordinate is not None and axis.role == "time":
        return _coordinate_timing(contents, axis.coordinate)
    texts = contents.arrays.get(f"{array.folder}/{axis.name}")
    if texts is None or texts.is_numeric or texts.shape != (axis.size,):
        return None
    return timing_of(dates_in([str(text) for text in texts.gdal.Read()]))


def _with_words(timing: Timing, contents: Contents, array: Array) -> Timing:
    """Adds what the attributes and the file's name say about the periods."""
    long_name, step_type = array.text("long_name"), array.text("GRIB_stepType")
    texts = [str(contents.attributes.get(name, "")) for name in ("frequency", "time_coverage_resolution")]
    texts = [
        text.replace("_", " ")
        for text in (*texts, array.unit.replace("/month", " monthly"), long_name, step_type, array.file_name)
    ]
    months = (length for text in texts for length, words in _PERIOD_WORDS.items() if re.search(words, text, re.I))
    is_total = re.search(r"time: sum|accum", f"{array.text('cell_methods')} {array.name} {long_name}".lower())
    at_end = bool(is_total) or step_type in ("accum", "avg", "max", "min") or array.name == "mtpr"
    return replace(timing, months=timing.months or next(months, 0), at_end=at_end, closes=_closes(contents, array))


def _closes(contents: Contents, array: Array) -> int:
    """Copernicus counts time in hours or seconds. Daily sums count it in days, or say how they were made."""
    if not product_of(array.file_name, array.name).hourly_total:
        return 0
    axes = {axis.role: axis.coordinate for axis in contents.axes(array) if axis.coordinate is not None}
    history = str(contents.attributes.get("history", ""))
    clock = axes["time"].unit if "time" in axes else ""
    is_issued = clock.startswith("hours since 1900") or (clock.startswith("seconds") and array.text("GRIB_stepType"))
    if not is_issued or re.search(r"day(sum|mean)|shifttime|earthkit|time: ", history + array.text("cell_methods")):
        return 0
    sizes = array.numbers("GRIB_iDirectionIncrementInDegrees")
    sizes += np.abs(np.diff(axes["x"].values[:2])).tolist() if "x" in axes else []
    if np.isclose(sizes, 0.1, atol=1e-3).any():
        return DAY  # ERA5-Land
    return 3600 if re.search("cfgrib|grib_to_netcdf", history) else 0


def _coordinate_timing(contents: Contents, coordinate: Array) -> Timing | None:
    values, words = coordinate.values.ravel(), f"{coordinate.name} {coordinate.unit}".lower()
    if " since " not in words:
        if "month" in words and set(values) <= set(range(1, 13)):
            return Timing.of(Dates.of_months(CLIMATOLOGY_YEAR, values))
        if "year" in words and set(values) <= set(range(1800, 2301)):
            return Timing.of(Dates.of_months(values, 1, 12))
        if values.min() < 10**7 and "%" not in words:
            return None
    bounds = contents.beside(coordinate, coordinate.text("bounds", "climatology") or f"{coordinate.name}_bnds")
    timing = _timing_along(coordinate, values, None if bounds is None else bounds.values)
    in_no_year = timing.start.max() < Dates.of_months(CLIMATOLOGY_YEAR + 1, 1, calendar=timing.calendar).start[0]
    spans_years = timing.end is not None and np.all(timing.start[1:] < timing.end[:-1] - 300 * DAY)
    if has_tags({**contents.attributes, **{k: v for a in contents.arrays.values() for k, v in a.attributes.items()}}):
        return timing
    is_climatology = coordinate.text("climatology") or (len(values) == 12 and (in_no_year or spans_years))
    return as_climatology(timing) if is_climatology else timing


def _timing_along(coordinate: Array, values: np.ndarray, bounds: np.ndarray | None) -> Timing:
    try:
        return axis_timing(values, coordinate.unit, coordinate.text("calendar"), bounds)
    except ValueError as error:
        raise DownscalingError(
            "The time axis of {name} cannot be understood: {cause}.", name=coordinate.file_name, cause=error
        ) from error
