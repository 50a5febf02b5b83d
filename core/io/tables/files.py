"""Opens a text file, a workbook or a NetCDF file as sheets."""

from __future__ import annotations

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Callable

from ...text import listing
from ...work import Work
from ..features import cannot_read
from .cells import MOST_BYTES, Cells, check_bytes, gridded
from .columns import accounted
from .header import find_table
from .names import Role, are_variables, role_of
from .network import with_point_ids
from .options import Options
from .services.conventions import apply_conventions
from .services.layouts import with_header
from .sheet import Sheet
from .text_files import decode, split_text
from .workbooks import WORKBOOK_SUFFIXES, read_workbook

Opener = Callable[[], Sheet]

_NETCDF = (b"CDF\x01", b"CDF\x02", b"CDF\x05", b"\x89HDF")
_RASTERS = (b"II*\0", b"MM\0*", b"II+\0", b"GRIB", b"\x0e\x03\x13\x01")
_YEAR = re.compile(r"(?<!\d)(1[789]|2[01])\d\d(?!\d)")
_STATED_CODE = re.compile(r"(?i)(?:missing|no.?data|fill.?value).*[:=] *(-[\d.]+|9{2,}[.9]*)\)?$")


def open_sheet(path: Path, options: Options | None = None, work: Work | None = None, title: str = "") -> Sheet:
    """The first table of a file."""
    return next(sheet_openers(path, options or Options(), work or Work(), title))()


def sheet_openers(path: Path, options: Options, work: Work, title: str = "") -> Iterator[Opener]:
    """One for each table in a file, or for the sheet with that `title`."""
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        yield partial(_open_file, path, options, work)
        return
    book = read_workbook(path, title, work)
    book = {key: cells for key, cells in book.items() if cells.codes.any()} or book
    by_variable = are_variables([_YEAR.sub("", key).strip(" _-") for key in book])
    for key, cells in book.items():
        named = replace(cells, name=f"{path.name} ({key})") if len(book) > 1 else cells
        yield partial(_titled_sheet, named, key, path.stem, by_variable, options, work)


def _titled_sheet(cells: Cells, title: str, book: str, by_variable: bool, options: Options, work: Work) -> Sheet:
    """A sheet's title may give its year, and its variable or its station."""
    sheet, said = as_sheet(cells, options, work), []
    dated = [text for role in (Role.DATE, Role.YEAR) if role in sheet.roles for text in sheet.sample(sheet.roles[role])]
    # A station may have the number 1975, but then its dates are not all of that year or the next to it.
    if (year := _YEAR.search(title)) and sum(year[0][2:] in text for text in dated) >= len(dated) / 5:
        said, title = [("year", year[0])], title.replace(year[0], "").strip(" _-")
    if by_variable and title:
        said.append(("variable", title))
    is_station = not by_variable and cells.name.endswith(")") and role_of(title)[0] is not Role.YEAR
    return replace(sheet, above=(*sheet.above, *said), title=title if is_station and title else book)


def _open_file(path: Path, options: Options, work: Work) -> Sheet:
    try:
        packed = path.suffix.lower() == ".gz"
        with gzip.open(path) if packed else path.open("rb") as stream:
            if packed or not stream.peek(4).startswith(_NETCDF):
                check_bytes(path.name, path.stat().st_size)
                return read_text_sheet(stream, path.stem if packed else path.name, options, work)
    except (OSError, EOFError, zlib.error) as error:
        raise cannot_read(path.name, error) from error
    from .stations_netcdf import read_netcdf

    cells, units = read_netcdf(path)
    return replace(as_sheet(cells, options, work), units=units)


def read_text_sheet(stream: IO[bytes] | gzip.GzipFile, name: str, options: Options, work: Work) -> Sheet:
    parts = [stream.read(1 << 24)]
    if parts[0].startswith(_RASTERS):
        raise gridded(name)
    while len(parts) << 24 <= MOST_BYTES + (1 << 24) and (part := stream.read(1 << 24)):
        parts.append(part)
    check_bytes(name, sum(map(len, parts)))
    text = with_header(decode(b"".join(parts), name, options.encoding, work), name)
    del parts
    return as_sheet(split_text(text, name, work), options, work)


def as_sheet(cells: Cells, options: Options, work: Work) -> Sheet:
    sheet = find_table(cells, options, work)
    if codes := [match[1] for match in map(_STATED_CODE.search, sheet.preamble) if match]:
        work.changed("{name} states that {codes} means no value.", name=sheet.name, codes=listing(codes))
        sheet = replace(sheet, options=replace(sheet.options, missing=(*sheet.options.missing, *codes)))
    return with_point_ids(apply_conventions(accounted(sheet)))
