"""From a file's values to millimetres and °C, without fill values. The log states each change."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...data.calendars import DAY, civil_date
from ...data.dates import Step
from ...data.grid import Window
from ...data.stack import Header, Stack
from ...data.units import CELSIUS, MILLIMETRES, parse_unit, standard_conversion
from ...data.variables import CellMethod, Variable, is_kelvin
from ...text import DownscalingError, listing
from ...work import Work
from .choice import GridSeries
from .field import FreshStack, Packing
from .fills import HUGE, sample_of, undeclared_fills
from .joining import blank, rescale
from .products import PACKED_KELVIN
from .reading import Reading

_WETTEST_DAILY_MEAN = 40  # mm, over a month and a whole grid


class Cleaned(FreshStack):
    def __init__(
        self,
        source: Stack,
        fills: Sequence[np.float32],
        factor: np.ndarray,
        offset: float,
        header: Header,
        *,
        never_negative: bool = False,
    ) -> None:
        self.never_negative = never_negative
        self.source, self.fills, self.offset, self.header = source, list(fills), offset, header
        self.factor = np.broadcast_to(factor, source.count) if offset or np.any(factor != 1) else None

    def read_bands(self, bands: Sequence[int], window: Window) -> np.ndarray:
        values = self.source.read_bands(bands, window)
        # Two quick passes clear nearly every window of all the fill values at once.
        low, high = float(np.fmin.reduce(values, axis=None)), float(np.fmax.reduce(values, axis=None))
        for fill in self.fills:
            if low <= fill <= high:
                blank(values, values == fill)
        if max(-low, high) >= HUGE:
            blank(values, np.abs(values) >= HUGE)
        if self.factor is not None:
            rescale(values, self.factor[list(bands), None, None], self.offset)
        return np.maximum(values, 0, out=values) if self.never_negative else values


def cleaned(stack: Stack, series: GridSeries, packing: Packing, reading: Reading, work: Work) -> Stack:
    kind, name = reading.variable or series.kind, stack.name
    sample = sample_of(stack)
    scale, offset = (float(np.ravel(part)[0]) for part in (packing.scale, packing.offset))
    # Integers that are packed with an offset use their whole range.
    fills = [] if offset and packing.nodata else undeclared_fills(sample, scale, offset, kind)
    if seen := [f"{fill:g}" for fill in fills if fill in sample]:
        work.info(
            "{name}: {values} marks missing data, though the file does not say so.", name=name, values=listing(seen)
        )
    sample = sample[~np.isin(sample, fills)]

    is_settled = (
        reading.scale is not None or packing.is_scaled or series.first.is_ours or re.match(r"[\d.]", reading.unit)
    )
    factor = 1.0 if is_settled else _due_scale(series, sample, kind is Variable.TEMPERATURE or 0 in fills)
    if factor != 1:
        work.info("{name}: the stored values are multiplied by {scale}.", name=name, scale=f"{factor:g}")
    unit = _true_unit(stack, series, sample * factor, factor != 1, reading, work)
    conversion = standard_conversion(unit, stack.dates, kind)
    if conversion is None:
        if parse_unit(unit, kind):
            work.warn("{name} has no dates, so its values stay in {unit}.", name=name, unit=unit)
        elif reading.unit:
            work.warn("'{unit}' is no known unit of rain or temperature, so the values are unchanged.", unit=unit)
        return Cleaned(stack, fills, np.array(factor), 0.0, replace(stack.header, unit=unit))
    if conversion.changes_values:
        work.info("{name}: converted from {source} to {target}.", name=name, source=unit, target=conversion.unit)
    header = replace(stack.header, unit=conversion.unit)
    if conversion.factor.ndim:  # a rate has become a total
        header = replace(header, cell_method=CellMethod("sum"))
    # Packing rounds no rain to a little less than none.
    never_negative = kind is Variable.PRECIPITATION and bool(offset) and sample.min(initial=0) >= -abs(scale)
    return Cleaned(stack, fills, factor * conversion.factor, conversion.offset, header, never_negative=never_negative)


def check_same_unit(series: GridSeries) -> None:
    first = series.first.stored.header
    for header in (field.stored.header for field in series.fields):
        units = [parse_unit(one.unit, series.kind) for one in (first, header)] if header.unit != first.unit else []
        if units and all(units) and units[0] != units[1]:
            raise DownscalingError(
                "{first} is in {first_unit} and {second} in {second_unit}. Import them separately.",
                first=first.name,
                first_unit=first.unit,
                second=header.name,
                second_unit=header.unit,
            )


def _due_scale(series: GridSeries, sample: np.ndarray, is_temperature: bool) -> float:
    """The scale of a product whose packed values were exported without it."""
    packed = series.product.packed or (PACKED_KELVIN if is_temperature else ())
    if not packed or not sample.size:
        return 1.0
    scale, least, most = packed
    is_due = least <= sample.max() <= most and (packed != PACKED_KELVIN or sample.min() >= least)
    return scale if is_due else 1.0


def _true_unit(
    stack: Stack, series: GridSeries, sample: np.ndarray, was_packed: bool, reading: Reading, work: Work
) -> str:
    if reading.unit:
        return reading.unit
    unit, kind = stack.header.unit, reading.variable or series.kind
    if not sample.size:
        return unit
    parsed = parse_unit(unit, kind)
    are_kelvin = is_kelvin(sample.min()) and is_kelvin(sample.max())
    if parsed is None:
        could_be = (
            was_packed
            or (series.product.packed and series.first.packing.is_scaled)
            or (reading.is_import and kind is Variable.TEMPERATURE and np.any(sample % 1))  # whole numbers are tenths
        )
        return "K" if not unit and are_kelvin and could_be else unit
    if parsed.is_kelvin and not is_kelvin(sample):
        return CELSIUS  # a difference, or values that were converted under the old label
    if parsed == parse_unit(CELSIUS) and are_kelvin and not series.first.packing.integer:
        work.info("{name} is labelled {unit}, but its values are kelvin.", name=stack.name, unit=unit)
        return "K"
    if stack.dates is None or stack.dates.step < Step.MONTH or series.first.is_ours:
        return unit
    daily_mean = float(sample.mean()) * parsed.factor
    if parsed.per == "day" and (series.first.is_summed or daily_mean > 2 * _WETTEST_DAILY_MEAN):
        work.info("{name} is labelled {unit}, but its values are totals.", name=stack.name, unit=unit)
        return MILLIMETRES if parsed.factor == 1 else f"{parsed.factor:g} {MILLIMETRES}"
    if series.product.hourly_total and stack.dates.step is Step.MONTH and (parsed.factor, parsed.per) == (1000, ""):
        # Copernicus stamps a monthly mean at the month's start, and pandas a sum at its end.
        timing = series.first.timing
        at_month_end = timing is not None and civil_date(timing.start // DAY, timing.calendar)[2].min() >= 28
        return unit if series.first.is_summed or at_month_end or daily_mean > _WETTEST_DAILY_MEAN else "m/day"
    return unit
