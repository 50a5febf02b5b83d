"""A download of station records or climate indices as one table, with the stations' positions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import numpy as np

from ...data.matching import match_ids
from ...data.series_table import long_table
from ...data.stations import Network, Series
from ...data.table import Table
from ...data.variables import Variable, named_variable
from ...text import DownscalingError, listing, tr
from ...work import Work
from .cells import NoTable
from .choosing import is_called, several_variables, variables_in
from .downloads import passed_over
from .joining import Piece, join_networks, join_pieces
from .names import Role, fold, is_plain_heading, words_of
from .network import position_columns, to_network
from .options import Choice
from .placing import UnknownCrs
from .predictors import log_columns, no_dates, to_predictors
from .series import is_dated, log_series, to_series
from .services.layouts import INDEX_DATE
from .sheet import Sheet


@dataclass(frozen=True)
class Imported:
    """`table` is the list of stations if the download holds nothing else."""

    table: Table
    stations: Table
    network: Network | None
    series: Series | None = None


@dataclass
class _Found:
    series: list[Series] = field(default_factory=list)
    indices: list[Piece] = field(default_factory=list)
    networks: list[Network] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # the variables that were not asked for
    lacking: list[str] = field(default_factory=list)  # the files without the one that was
    failures: list[DownscalingError] = field(default_factory=list)


def import_tables(sheets: Iterable[Sheet], name: str, choice: Choice, work: Work, need_positions: bool) -> Imported:
    found = _Found()
    for sheet in sheets:
        _sort(sheet, choice, found, need_positions)
    network = joined_network(found.networks, name, work)
    if not found.series and not found.indices:
        if found.others:
            raise several_variables(name, list(dict.fromkeys(found.others)), choice)
        if network is None:
            raise found.failures[0] if found.failures else NoTable("{name} is empty.", name=name)
    if found.failures:
        passed_over(work, [str(failure.arguments["name"]) for failure in found.failures])
    if found.lacking:
        work.info("These hold no {variable}: {names}.", variable=choice.field, names=listing(found.lacking))
    if found.series and found.indices:
        raise DownscalingError("{name} holds both station records and indices. Import them separately.", name=name)
    if found.indices:
        return Imported(_index_table(join_pieces(found.indices, name), work), _station_table((), None), None)
    if network is not None and not found.series:
        work.info("{name} lists {count} stations, and holds no records.", name=name, count=len(network))
        stations = _station_table(network.ids, network)
        return Imported(stations, stations, network)
    series = _joined(found.series, name, choice)
    network = _matched(network, series, work, need_positions)
    return Imported(_series_table(series, work), _station_table(series.ids, network), network, series)


def join_sheets(sheets: Sequence[Sheet], choice: Choice) -> Series:
    """One variable from a workbook with a sheet for each station, year or variable."""
    found, name = _Found(), sheets[0].name.partition(" (")[0]
    titled = [sheet for sheet in sheets if named_variable(sheet.said(Role.VARIABLE)) == choice.variable]
    for sheet in sheets if choice.field else titled or sheets:
        _add_series(sheet, choice, found)
    if not found.series:
        raise several_variables(name, list(dict.fromkeys(found.others)), choice)
    return _joined(found.series, name, choice)


def _sort(sheet: Sheet, choice: Choice, found: _Found, need_positions: bool) -> None:
    if sheet.names[0] == INDEX_DATE:
        table = to_predictors(sheet)
        wanted = {fold(name) for name in choice.field.split(",")}
        kept = [place for place, name in enumerate(table.columns) if not choice.field or fold(name) in wanted]
        found.others += table.columns
        if kept:
            labels = tuple(table.columns[place] for place in kept)
            found.indices.append(Piece(sheet.name, labels, table.dates, table.values[:, 0, kept]))
        return
    is_list = _lists_stations(sheet)
    try:
        network = to_network(sheet) if need_positions or is_list else None
    except UnknownCrs as error:
        if need_positions:
            raise
        found.failures.append(error)
        return
    found.networks += [network] if network else []
    if is_list:
        return
    try:
        if not is_dated(sheet):
            raise no_dates(sheet)
        _add_series(sheet, choice, found)
    except NoTable as error:
        found.failures.append(error)


def _lists_stations(sheet: Sheet) -> bool:
    """Whether each row places a station. Its date, if any, is the day on which the station opened."""
    column, dated = sheet.roles.get(Role.STATION), sheet.roles.get(Role.DATE)
    if column is None or position_columns(sheet) is None:
        return False
    if dated is None:
        return not is_dated(sheet)
    once_each = len(sheet.distinct(column)[0]) == len(sheet) and len(sheet.distinct(dated)[0]) > 1
    return once_each or not variables_in(sheet)


def _add_series(sheet: Sheet, choice: Choice, found: _Found) -> None:
    # Where the columns are stations, or plain values, only the file's name can say what they hold.
    named = next((word for word in words_of(PurePath(sheet.name).stem) if named_variable(word)), "")
    variables = variables_in(sheet)
    is_titled = is_called(sheet.said(Role.VARIABLE), choice.field) or fold(choice.field) in map(fold, variables)
    if choice.field and sheet.named(choice.field) is None and not is_titled:
        nameless = all(map(is_plain_heading, variables))
        if not nameless or (named and fold(choice.field) not in (named, fold(PurePath(sheet.name).stem))):
            found.others += [named] if nameless else variables
            found.lacking.append(sheet.name)
            return
        named, choice = choice.field, replace(choice, field="")
    series = to_series(sheet, choice)
    found.series.append(replace(series, quantity=named) if fold(series.quantity) in ("", "value") else series)


def _joined(records: list[Series], name: str, choice: Choice) -> Series:
    quantities = {fold(series.quantity): series.quantity for series in records if series.quantity}
    if len(quantities) > 1 and any(named_variable(text) is not Variable.PRECIPITATION for text in quantities.values()):
        raise several_variables(name, list(quantities.values()), choice)
    units = {series.unit: series.name for series in records}
    if len(units) > 1:
        raise DownscalingError(
            "The files in {name} differ in their units: {units}. Import them separately, or set {parameter}.",
            name=name,
            units=listing(f"{file} ({unit or tr('not stated')})" for unit, file in units.items()),
            parameter=choice.unit_parameter,
        )

    def joined(parts: list[Series]) -> Series:
        _, ids, dates, values = join_pieces(
            [Piece(one.name, one.ids, one.dates, one.values) for one in parts if one.dates], name
        )
        return replace(records[0], name=name, ids=ids, dates=dates, values=values, quantity=quantity, filled=None)

    quantity = next(iter(quantities.values()), "")
    if not any(series.filled for series in records):
        return joined(records)
    estimates = [series.filled or replace(series, values=series.values * np.nan) for series in records]
    return replace(joined(records), filled=joined(estimates))


def joined_network(networks: list[Network], name: str, work: Work) -> Network | None:
    if len(networks) < 2:
        return next(iter(networks), None)
    network, moved = join_networks(networks)
    if moved:
        work.warn("In {name}, {ids} moved. The last position is used.", name=name, ids=listing(dict.fromkeys(moved)))
    return network


def _matched(network: Network | None, series: Series, work: Work, need_positions: bool) -> Network | None:
    """The stations that have records, under the records' ids."""
    index = match_ids(series.ids, network.ids if network else ())
    if need_positions and (index < 0).any():
        lost = listing(station for station, place in zip(series.ids, index) if place < 0)
        work.warn("{name} gives no position for {ids}.", name=series.name, ids=lost)
    if network is None or (index < 0).all():
        return None
    ids = tuple(station for station, place in zip(series.ids, index) if place >= 0)
    return replace(network.take(index[index >= 0]), ids=ids)


def _series_table(series: Series, work: Work) -> Table:
    log_series(series, work)
    labels = {"unit": series.unit, "variable": series.quantity}
    constant = {name: np.array(text, object) for name, text in labels.items() if text}
    values = series.values
    if series.filled is not None:
        values = np.where(np.isnan(values), series.filled.values, values)
        constant["filled"] = np.isnan(series.values)
    return long_table(series.ids, series.dates, ~np.isnan(values), value=values, **constant) if series.dates else {}


def _index_table(indices: Piece, work: Work) -> Table:
    kept = ~np.isnan(indices.values).all(axis=1)
    log_columns(indices.name, indices.labels, indices.dates[kept], work)
    return {"date": np.array(indices.dates.labels, object)[kept], **dict(zip(indices.labels, indices.values[kept].T))}


def _station_table(ids: tuple[str, ...], network: Network | None) -> Table:
    if network is None:
        return {"station": np.array(ids, object)}
    return {
        "station": np.array(network.ids, object),
        "name": np.array(network.names, object),
        "elevation": network.elevation,
    }
