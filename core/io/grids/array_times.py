"""The times of a NetCDF or HDF array."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from math import prod

import numpy as np

from ...data.calendars import DAY
from ...data.dates import CLIMATOLOGY_YEAR, Dates
from ..tags import has_tags
from .axes import Array, Axis, Contents
from .field import Timing
from .names import dates_in, timing_of
from .times import as_climatology, axis_timing, header_timing

_PERIOD_WORDS = {1: r"\b(monthly|mon|P1M|avg[au][ad]|moda)\b", 12: r"\b(annual|yearly|yr|P1Y)\b"}


def array_timing(contents: Contents, array: Array, axis: Axis | None) -> Timing | None:
    timing = _stated(contents, array, axis)
    if has_tags(array.attributes) and (timing is None or timing.end is not None):
        return timing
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
    timings = (axis_timing(stamps, valid.unit, valid.text("calendar")) for stamps in valid.values.T)
    return [_with_words(timing, contents, array) for timing in timings]


def _stated(contents: Contents, array: Array, axis: Axis | None) -> Timing | None:
    if axis is None:
        found = (contents.beside(array, name) for name in ("valid_time", "time"))
        coordinate = next((one for one in found if one is not None and prod(one.shape) == 1), None)
        return None if coordinate is None else _coordinate_timing(contents, array, coordinate)
    if axis.coordinate is not None and axis.role == "time":
        return _coordinate_timing(contents, array, axis.coordinate)
    texts = contents.arrays.get(f"{array.folder}/{axis.name}") or contents.arrays.get(f"{array.folder}/{axis.name}s")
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
    at_end = bool(is_total) or step_type in ("accum", "avg", "max", "min") or array.name in ("mtpr", "tp")
    return replace(timing, months=timing.months or next(months, 0), at_end=at_end)


def _coordinate_timing(contents: Contents, array: Array, coordinate: Array) -> Timing | None:
    values, words = coordinate.values.ravel(), f"{coordinate.name} {coordinate.unit}".lower()
    if " since " not in words:
        if "month" in words and set(values) <= set(range(1, 13)):
            return Timing.of(Dates.of_months(CLIMATOLOGY_YEAR, values))
        if "year" in words and set(values) <= set(range(1800, 2301)):
            return Timing.of(Dates.of_months(values, 1, 12))
        if values.min() < 10**7 and "%" not in words:
            return None
    bounds = contents.beside(coordinate, coordinate.text("bounds", "climatology") or f"{coordinate.name}_bnds")
    on_axis = partial(axis_timing, values, coordinate.unit, coordinate.text("calendar"))
    timing = on_axis(None if bounds is None else bounds.values)
    periods = None if timing.end is None else Dates(timing.start, timing.end, timing.calendar)[timing.start.argsort()]
    overlap = periods is not None and len(periods) > 1 and np.all(periods.start[1:] < periods.end[:-1] - 3600)
    in_no_year = timing.start.max() < Dates.of_months(CLIMATOLOGY_YEAR + 1, 1, calendar=timing.calendar).start[0]
    is_normal = coordinate.text("climatology") or (len(values) == 12 and in_no_year)
    if (is_normal or (overlap and periods and periods.spans_years)) and (normals := as_climatology(timing)):
        return normals
    if not overlap or timing.end is None or has_tags(array.attributes):
        return timing
    if "sum" not in array.text("cell_methods"):
        return on_axis()  # a running mean stands for the step around its stamp
    return timing if np.ptp(timing.start) else Timing(timing.end, calendar=timing.calendar, since=timing.start)
