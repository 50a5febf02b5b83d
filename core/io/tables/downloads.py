"""The tables in a download: a file, a workbook, an archive, or a folder of them."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath

from ...text import DownscalingError, listing
from ...work import Work
from ..features import cannot_read
from .cells import NoTable, check_bytes
from .files import Opener, read_text_sheet, sheet_openers
from .options import Options
from .sheet import Sheet
from .workbooks import WORKBOOK_SUFFIXES

MOST_FILES = 200_000

_TEXT_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".dly", ".asc", ".ascii", ".prn", ".table", ""}
# What services and operating systems put beside the data.
_BESIDE = re.compile(
    r"(?i)(\.|~\$|__MACOSX).*|.*(readme|licen[cs]e).*|Metadaten_(?!Geographie).*"
    r"|(sources|elements|metadata|date_timestamp|ghcnd-(inventory|countries|states|version))\.txt"
)


def files_in(path: Path) -> list[Path]:
    """The file itself, or those in a folder and its subfolders that may hold tables."""
    if not path.is_dir():
        return [path]
    suffixes = {*_TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, ".zip", ".gz", ".nc"}
    files = []
    for count, file in enumerate(path.rglob("*")):
        if count == MOST_FILES:
            raise DownscalingError("{name} holds more than {limit:,} files.", name=path, limit=MOST_FILES)
        if _is_wanted(file.relative_to(path), suffixes) and file.is_file():
            files.append(file)
    if not files:
        raise DownscalingError("{name} holds no text tables or workbooks.", name=path)
    return sorted(files)


def _is_wanted(path: PurePath, suffixes: set[str]) -> bool:
    return path.suffix.lower() in suffixes and not any(map(_BESIDE.fullmatch, path.parts))


def sheets_in(files: Sequence[Path], options: Options, work: Work, title: str = "") -> Iterator[Sheet]:
    """One at a time. Among several, what is no table is named and passed over."""
    failures: list[NoTable] = []
    found = False
    for done, file in enumerate(files):
        work.advance(done / len(files))
        still = work.part(done / len(files), done / len(files))
        is_archive = file.suffix.lower() == ".zip"
        for opener in _members(file, options, still) if is_archive else sheet_openers(file, options, still, title):
            try:
                yield opener()
                found = True
            except NoTable as error:
                failures.append(error)
    if failures and not found:
        raise failures[0]
    if failures:
        passed_over(work, [str(failure.arguments["name"]) for failure in failures])


def passed_over(work: Work, names: Sequence[str]) -> None:
    work.warn("These hold no dated values, and are left out: {names}.", names=listing(names))


def _members(file: Path, options: Options, work: Work) -> Iterator[Opener]:
    def read(member: zipfile.ZipInfo) -> Sheet:
        name = PurePath(member.filename).name
        check_bytes(name, member.file_size)
        try:
            with archive.open(member) as stream:
                return read_text_sheet(stream, name, options, work)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise cannot_read(file.name, error) from error

    try:
        archive = zipfile.ZipFile(file)
    except (OSError, zipfile.BadZipFile) as error:
        raise cannot_read(file.name, error) from error
    with archive:
        for member in archive.infolist():
            if not member.is_dir() and _is_wanted(PurePath(member.filename), _TEXT_SUFFIXES):
                yield partial(read, member)
