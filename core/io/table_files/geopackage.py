"""GeoPackage layers. OGR lays out the file and SQLite fills it, which is many times faster than a call a cell."""

from __future__ import annotations

import sqlite3
import struct
from contextlib import closing
from itertools import chain
from pathlib import Path

from osgeo import gdal

from ...data.stations import Network
from ...data.table import Table
from ...work import Work
from .cells import batches, columns_of, positions, row_count, row_stations
from .layers import create_layer

_MOST_VARIABLES = 999  # in one statement, before SQLite 3.32


def write_geopackage(path: Path, name: str, table: Table, network: Network | None, work: Work) -> None:
    """A new file of one layer."""
    columns = columns_of(table)
    key, geometry = _unused("fid", table), _unused("geom", table)
    dataset = gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    create_layer(dataset, name, columns, network, [f"FID={key}", f"GEOMETRY_NAME={geometry}", "SPATIAL_INDEX=NO"])
    del dataset
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("PRAGMA synchronous = OFF")
        points = {} if network is None else _points(database, network)
        stations = [] if network is None else row_stations(table)
        names = [*table] if network is None else [*table, geometry]
        # OGR's triggers count the features one by one.
        triggers = database.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", [name]
        ).fetchall()
        for trigger, _ in triggers:
            database.execute(f"DROP TRIGGER {_quoted(trigger)}")
        for rows in batches(table, work):
            cells = [column.cells(rows) for column in columns]
            if network is not None:
                cells.append(list(map(points.get, stations[rows])))
            _insert(database, name, names, cells)
        database.execute("UPDATE gpkg_ogr_contents SET feature_count = ?", [row_count(table)])
        for _, definition in triggers:
            database.execute(definition)


def layer_names(path: Path) -> list[str]:
    """In lower case, rasters included. Empty if the file is missing or is no GeoPackage."""
    if not path.is_file():
        return []
    with closing(sqlite3.connect(path)) as database:
        if path.stat().st_size < 100 or not _is_geopackage(database):
            return []
        return [name.lower() for (name,) in database.execute("SELECT table_name FROM gpkg_contents")]


def move_layer(source: Path, name: str, destination: Path) -> None:
    """Move the one layer of `source` into `destination`, whose other contents stay, even if this fails."""
    is_open = destination.with_name(destination.name + "-wal").exists()
    present = layer_names(destination)
    if not present or (present == [name.lower()] and not is_open and not _holds_projects(destination)):
        source.replace(destination)
        return
    options = ["-overwrite", "-ds_transaction", "-gt", "unlimited"]
    gdal.VectorTranslate(str(destination), str(source), format="GPKG", options=options).FlushCache()
    source.unlink()


def _is_geopackage(database: sqlite3.Connection) -> bool:
    try:
        return _has_table(database, "gpkg_contents")
    except sqlite3.OperationalError:  # locked, which must not pass for empty
        raise
    except sqlite3.DatabaseError:
        return False


def _holds_projects(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        return _has_table(database, "qgis_projects")


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone() is not None


def _points(database: sqlite3.Connection, network: Network) -> dict[str, bytes]:
    """Each station's geometry: the GeoPackage header, then well-known binary."""
    (system,) = database.execute("SELECT srs_id FROM gpkg_geometry_columns").fetchone()
    places = positions(network).items()
    return {station: struct.pack("<2sBBiBIdd", b"GP", 0, 1, system, 1, 1, *place) for station, place in places}


def _insert(database: sqlite3.Connection, layer: str, names: list[str], cells: list[list]) -> None:
    flat, width = list(chain.from_iterable(zip(*cells))), len(names)
    head = f"INSERT INTO {_quoted(layer)} ({','.join(map(_quoted, names))}) VALUES "  # nosec B608
    row = f"({','.join('?' * width)})"
    step = max(_MOST_VARIABLES // width, 1) * width
    for start in range(0, len(flat), step):
        values = flat[start : start + step]
        database.execute(head + ",".join([row] * (len(values) // width)), values)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _unused(name: str, table: Table) -> str:
    taken = {column.lower() for column in table}
    while name in taken:
        name += "_"
    return name
