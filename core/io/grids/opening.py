"""The reader's entrances."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...data.dates import Dates, Step
from ...data.grid import LONLAT
from ...data.stack import BandSubset, Stack
from ...data.synonyms import named_cell_method
from ...data.variables import Variable, recognise_variable
from ...text import DownscalingError
from ...work import Work
from .choice import GridSeries, choose, collide, sort_into_series, warn_of_members
from .cleaning import check_same_unit, cleaned
from .field import Field, Packing
from .files import find_files, split_source
from .formats import describe
from .handles import GridFile
from .joining import Unpacked, join
from .limits import check_size
from .origins import with_named_origin
from .products import Product
from .reading import Reading
from .rims import Rimmed, remove_own_rim
from .running_totals import with_stated_totals, without_running_totals
from .timeline import is_guess, periods_of
from .views import Regridded, clipped, with_usual_longitudes

_AS_IT_IS = Reading()


def open_stack(source: Path | str, work: Work | None = None, reading: Reading = _AS_IT_IS) -> Stack:
    """The grid in a file, an archive or a folder: north-up, in order of date, in mm or °C, and NaN where missing."""
    return open_files([(source, reading)], work)


def open_files(sources: Sequence[tuple[Path | str, Reading]], work: Work | None = None) -> Stack:
    """One stack from several sources. Each has its own CRS and nodata; the rest is the first one's."""
    work = work or Work()
    readings: dict[GridFile, Reading] = {}
    fields = []
    for source, reading in sources:
        found = _fields_in(split_source(source)[0], reading, work)
        readings.update({field.file: reading for field in found})
        fields += found
    (path, part), reading = split_source(sources[0][0]), sources[0][1]
    series = choose(sort_into_series(fields), Path(path).name, replace(reading, name=reading.name or part), work)
    return _stack_of(series, [readings[field.file] for field in series.fields], work)


def open_all(source: Path | str, work: Work | None = None, reading: Reading = _AS_IT_IS) -> list[Stack]:
    """Every variable and level. Each stack's `quantity` is a name of its own, such as `ta850`."""
    work = work or Work()
    path = split_source(source)[0]
    members: dict[str, list[GridSeries]] = {}
    for series in sort_into_series(_fields_in(path, reading, work)):
        level = series.first.level
        if series.name.endswith(level):
            level = ""
        name = re.sub(r"\W+", "_", series.name + ("_" if level and series.name[-1].isdigit() else "") + level)
        members.setdefault(name, []).append(series)
    stacks = []
    for name, found in members.items():
        if len(found) > 1:
            warn_of_members(found, Path(path).name, work)
        stack = _stack_of(found[0], [reading] * len(found[0].fields), work)
        stack.header = replace(stack.header, quantity=name)
        stacks.append(stack)
    return stacks


def _fields_in(path: str, reading: Reading, work: Work) -> list[Field]:
    fields = []
    files = find_files(path)
    for done, file in enumerate(files):
        (work if reading.is_import else work.part(0, 0)).advance(done / len(files))
        found, paths = describe(file)
        fields += found
        # An earlier result among the downloads may be replaced, unless it is chosen.
        if reading.on_files is not None and not (found and found[0].is_ours):
            reading.on_files(paths)
    if not fields:
        raise DownscalingError("{name} holds no grid with coordinates.", name=Path(path).name)
    return fields


def _stack_of(series: GridSeries, readings: Sequence[Reading], work: Work) -> Stack:
    first, product, reading = series.first, series.product, readings[0]
    files = {field.file for field in series.fields}
    if reading.on_files is not None:
        reading.on_files(file.path for file in files)
    name = reading.label or (first.file.name if len(files) == 1 else series.name)
    header = first.stored.header
    quantity = (
        header.quantity if first.is_ours else header.quantity or first.variable or product.quantity or first.description
    )
    # What only the file's name says would be lost in an output, which has another name.
    quantity = quantity or (series.name if reading.is_import else series.kind.value if series.kind else "")
    # Where a product comes as scaled integers, other numbers were made from it, in any unit.
    usual_unit = product.unit if first.packing.integer or not product.scale else ""
    header = replace(
        header, name=name, quantity=quantity, unit=usual_unit if product.stale_unit else header.unit or usual_unit
    )
    if not header.cell_method.statistic:
        header = replace(header, cell_method=named_cell_method(quantity))
    if not reading.unit:
        check_same_unit(series)
    if collide(series.fields):
        work.warn("{name}: some dates are in more than one file. The first file by name is used.", name=name)
    if isinstance(first.stored, Regridded):
        work.info("{name} is rotated or uneven. Its cells are put on a regular grid, by nearest neighbour.", name=name)

    packings = [_packing(field, product, its) for field, its in zip(series.fields, readings)]
    pieces = [
        with_usual_longitudes(Unpacked(field.stored, packing, _crs(field, product, its), its.nodata_ranges))
        for field, packing, its in zip(series.fields, packings, readings)
    ]
    if np.any(packings[0].scale != first.packing.scale):  # the file's own scale is no news
        scale = float(np.ravel(packings[0].scale)[0])
        work.info("{name}: the stored values are multiplied by {scale}.", name=name, scale=f"{scale:g}")
    stack = join(pieces, _dates(series, name), header)
    if not first.is_ours:
        stack.header = with_named_origin(stack.header, first.file)
    if first.timing is not None and first.timing.closes and stack.dates and stack.dates.step < Step.MONTH:
        work.info("{name}: each total belongs to the time before its stamp.", name=name)
    if reading.extent is not None:
        stack = clipped(stack, reading.extent, reading.extent_crs)
    check_size(stack.header)
    stack = _named_band(stack, reading.name)
    if (totals := with_stated_totals(stack, series.fields)) is not None:
        stack = totals
    elif product.hourly_total and not first.is_ours:
        stack = without_running_totals(stack, work)
    stack = _in_range(stack, reading, is_guess(series.fields, product), work)
    check_size(stack.header, all_bands=reading.is_import)
    stack = Rimmed(cleaned(stack, series, packings[0], reading, work), reading.variable or series.kind)
    if not first.is_ours:
        remove_own_rim(stack, work)
    return stack


def _dates(series: GridSeries, name: str) -> Dates | None:
    dates = periods_of(series.fields, series.product)
    if dates is not None and len(series.fields) == 1 and len(np.unique(dates.start)) < len(dates):
        starts, counts = np.unique(dates.start, return_counts=True)
        raise DownscalingError(
            "{name} has more than one band for {date}. Remove or rename the extra bands.",
            name=name,
            date=dates.labels[int(np.argmax(dates.start == starts[counts.argmax()]))],
        )
    return dates


def _named_band(stack: Stack, name: str) -> Stack:
    names = [label.lower() for label in stack.header.band_names]
    if len(names) < 2 or name.lower() not in names:
        return stack
    band = BandSubset(stack, [names.index(name.lower())])
    band.header = replace(band.header, quantity=band.header.band_names[0])
    return band


def _in_range(stack: Stack, reading: Reading, period_is_guess: bool, work: Work) -> Stack:
    """The dates from START through END. They give a lone band its period, if it has none."""
    if not (reading.start and stack.count == 1 and (stack.dates is None or period_is_guess)):
        if period_is_guess and stack.dates is not None and recognise_variable(stack.header) is Variable.PRECIPITATION:
            work.warn(
                "{name} gives no period for its one step, which is read as {date}. "
                "START and END in Import grid set it.",
                name=stack.name,
                date=stack.dates.describe(),
            )
        return stack.between(reading.start, reading.end)
    first, last = (Dates.from_iso([label]) for label in (reading.start, reading.end or reading.start))
    if last.end[0] <= first.start[0]:
        raise DownscalingError("END is before START.")
    stack.header = replace(stack.header, dates=Dates(first.start, last.end))
    work.info("{name} gives no period, so it stands for the time from START through END.", name=stack.name)
    return stack


def _packing(field: Field, product: Product, reading: Reading) -> Packing:
    packing = field.packing if reading.use_file_nodata else replace(field.packing, nodata=())
    nodata = (*packing.nodata, *product.fills, *([] if reading.nodata is None else [reading.nodata]))
    scale = packing.scale
    if reading.scale is not None:
        scale = reading.scale
    elif product.divides and np.all(scale > 1):
        scale = 1 / scale
    elif product.scale and packing.integer and not packing.is_scaled and not re.match(r"[\d.]", reading.unit):
        scale = product.scale
    return replace(packing, scale=scale, nodata=tuple(set(nodata)))


def _crs(field: Field, product: Product, reading: Reading) -> str:
    grid = field.stored.grid
    if reading.crs or grid.crs:
        return reading.crs or grid.crs
    west, south, east, north = grid.bounds
    fits = west >= -185 and east <= 365 and south >= -95 and north <= 95
    if fits and (product.lonlat or abs(east - west - 360) < grid.pixel_width / 2):
        return LONLAT
    raise DownscalingError(
        "{name} has no coordinate system. Set one on the layer, or give CRS in Import grid.", name=field.file.name
    )
