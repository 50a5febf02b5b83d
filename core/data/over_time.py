"""A stack summed or averaged to days, months, seasons or years."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..text import DownscalingError, listing
from ..work import Work
from .dates import Dates, Step
from .periods import PeriodStack, coverage, periods_over
from .stack import Stack
from .variables import resolve_variable

# The least share of a period that its dates must cover, and that each pixel's values must.
_SUM_COVERAGE = (0.99, 0.99)
_OTHER_COVERAGE = (0.8, 0.5)  # clouds leave few pixels a value on every date


def aggregate_over_time(
    stack: Stack,
    period: str,
    work: Work,
    *,
    statistic: str = "auto",
    variable: str = "auto",
    start_month: int | None = None,
    day_start_hour: int = 0,
    min_coverage: float | None = None,
) -> Stack:
    """The result is worked out as it is read."""
    if stack.dates is None:
        raise DownscalingError(
            "{name} has no dates. Name its bands or files after their dates, such as 2014-04-30.", name=stack.name
        )
    kind = stack.header.variable
    if variable != "auto" or statistic == "auto":
        kind = resolve_variable(variable, stack.header)
        statistic = kind.statistic if statistic == "auto" else statistic
    if day_start_hour and stack.dates.step is not Step.HOURS:
        raise DownscalingError("DAY_START_HOUR needs steps shorter than a day, which {name} lacks.", name=stack.name)

    shift = day_start_hour * 3600
    steps = replace(stack.dates, start=stack.dates.start - shift, end=stack.dates.end - shift)
    of_period, of_pixel = _SUM_COVERAGE if statistic == "sum" else _OTHER_COVERAGE
    if min_coverage is not None:
        of_period = of_pixel = min_coverage
    periods = _covered(_periods(steps, period, start_month, stack.name), steps, of_period, stack.name, work)
    if statistic == "sum" and (short := coverage(periods, steps) < 1).any():
        work.warn("{dates}: some steps are missing, so the sum is scaled up.", dates=listing(periods[short].labels))
    work.info("{name}: the {statistic} of each {period}.", name=stack.name, statistic=statistic, period=period)
    result = PeriodStack(stack, periods, statistic, of_pixel, steps=steps)
    result.header = replace(result.header, variable=kind)
    return result


def _periods(steps: Dates, period: str, start_month: int | None, name: str) -> Dates:
    if steps.is_climatology:
        raise DownscalingError("{name} is a climatology, whose months belong to no year.", name=name)
    periods = periods_over(steps, period, start_month)
    if steps.is_longer_than(periods):
        raise DownscalingError(
            "The steps of {name} are longer than a {period}. Choose a longer PERIOD.", name=name, period=period
        )
    return periods


def _covered(periods: Dates, steps: Dates, least: float, name: str, work: Work) -> Dates:
    shares = coverage(periods, steps)
    enough = shares >= least
    if not enough.any():
        raise DownscalingError(
            "{name} covers at most {share} of any period. Add the missing dates, or lower MIN_COVERAGE.",
            name=name,
            share=f"{np.floor(shares.max() * 1000) / 1000:g}",
        )
    if not enough.all():
        work.warn("Left out, because too many steps are missing: {dates}.", dates=listing(periods[~enough].labels))
    return periods[enough]
