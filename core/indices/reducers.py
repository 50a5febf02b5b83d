"""From the days of a period to one number for each cell.

The days come in runs, as (day, cell), so that a period never has to fit in memory. A missing day adds nothing to a
total, and ends a spell.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

Runs = Iterable[np.ndarray]

SPELL_DAYS = 6  # the shortest warm spell, cold spell or start of a growing season, for ETCCDI


def highest(runs: Runs) -> np.ndarray:
    return reduce(np.fmax, (np.fmax.reduce(run) for run in runs))


def lowest(runs: Runs) -> np.ndarray:
    return reduce(np.fmin, (np.fmin.reduce(run) for run in runs))


def count(runs: Runs) -> np.ndarray:
    return reduce(np.add, (run.sum(axis=0, dtype=np.int16) for run in runs))


def total(runs: Runs) -> np.ndarray:
    return reduce(np.add, (np.nansum(run, axis=0, dtype=float) for run in runs))


def mean(runs: Runs) -> np.ndarray:
    """NaN where no day has a value."""
    sums, days = reduce(np.add, (np.stack([total([run]), count([~np.isnan(run)])]) for run in runs))
    return sums / np.where(days, days, np.nan)


def longest_spell(runs: Runs) -> np.ndarray:
    return reduce(np.maximum, _spell_lengths(runs))


def days_in_spells(runs: Runs) -> np.ndarray:
    """The days of spells that last at least `SPELL_DAYS`. They all count on the day that it gets that long."""
    return reduce(np.add, ((days > SPELL_DAYS) + SPELL_DAYS * (days == SPELL_DAYS) for days in _spell_lengths(runs)))


def season_length(runs: Runs) -> np.ndarray:
    """From the first spell that can open the season to the first that can close it, or to the end of the year.

    The runs are (day, 2, cell): whether a day can be part of the one, and of the other.
    """
    first_days, day = None, 0
    for day, lengths in enumerate(_spell_lengths(runs), 1):
        first_days = np.full(lengths.shape, np.inf) if first_days is None else first_days
        first_days[(lengths == SPELL_DAYS) & np.isinf(first_days)] = day - SPELL_DAYS
    opening, closing = np.minimum(first_days, day)  # type: ignore[arg-type]
    return np.maximum(closing - opening, 0)


def _spell_lengths(runs: Runs) -> Iterator[np.ndarray]:
    """On each day, how long the present spell has lasted."""
    lengths = np.zeros((), np.int16)
    for run in runs:
        for day in run:
            lengths = (lengths + np.int16(1)) * day
            yield lengths
