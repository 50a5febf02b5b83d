"""Residual correction as a step of its own, for a fine stack from any source."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ..data.periods import same_periods
from ..data.stack import Sink, Stack
from ..data.variables import Variable
from ..spatial.cells import CellMap
from ..spatial.lineage import made_from
from ..text import DownscalingError
from ..work import Work
from .aggregate import write_cells
from .coarse import coarse_cells, coarse_values
from .correction import Correction, Corrector


def correct(
    fine: Stack,
    coarse: Stack,
    sink: Sink,
    variable: Variable,
    correction: Correction,
    work: Work,
    residuals: Sink | None = None,
    scratch: Path | None = None,
) -> None:
    """Write `fine`, corrected to `coarse`. `residuals` gets coarse minus fine, before the correction."""
    cell_map = CellMap(fine.grid, coarse_cells(fine.grid, fine.name, coarse))
    if min(cell_map.factors) <= 1:
        raise DownscalingError(
            "{name} is no finer than {coarse}. Check that the two are not swapped.", name=fine.name, coarse=coarse.name
        )
    bands = _coarse_bands(fine, coarse, work)
    header = made_from(replace(fine.header, unit=coarse.header.unit or fine.header.unit), [fine.header, coarse.header])
    sink.begin(replace(header, variable=variable))
    if residuals is not None:
        residuals.begin(replace(header.as_other(), grid=coarse.grid))
    corrector, overlapped = Corrector(cell_map, variable, correction, scratch), False
    for band, coarse_band in enumerate(bands):
        wanted = coarse_values(coarse, coarse_band, cell_map.coarse, variable, work)
        part = work.part(band / fine.count, (band + 1) / fine.count)
        for window, values in corrector.run(partial(fine.read, band), wanted, part):
            sink.write(band, window, values)
        overlapped = overlapped or bool(np.isfinite(corrector.residuals).any())
        if residuals is not None:
            write_cells(residuals, band, corrector.residuals, cell_map.coarse, fine, coarse.grid)
    if not overlapped:
        raise DownscalingError(
            "{name} and {coarse} have no values in the same place.", name=fine.name, coarse=coarse.name
        )


def _coarse_bands(fine: Stack, coarse: Stack, work: Work) -> list[int]:
    if fine.dates is not None and coarse.dates is not None:
        bands = same_periods(fine.dates, coarse.dates)
        if fine.count == 1 and fine.dates.keys[0] in coarse.dates.keys:
            # A lone date in a file's name does not say how long its period is.
            bands = coarse.dates.containing(fine.dates)
        if (bands >= 0).all():
            return bands.tolist()
        raise DownscalingError(
            "{coarse} covers {span}, and has no band for the period {date} of {name}. "
            "The two must have the same time step.",
            coarse=coarse.name,
            span=coarse.dates.describe(),
            date=fine.dates.labels[int(bands.argmin())],
            name=fine.name,
        )
    if fine.count != coarse.count:
        raise DownscalingError(
            "{name} has {count} bands and {coarse} has {coarse_count}. Without dates on both, they must have as many.",
            name=fine.name,
            count=fine.count,
            coarse=coarse.name,
            coarse_count=coarse.count,
        )
    if fine.count > 1:
        work.info("The bands of {name} are matched by position, for want of dates.", name=fine.name)
    return list(range(fine.count))
