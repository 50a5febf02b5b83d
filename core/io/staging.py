"""Outputs appear whole or not at all."""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from ..text import DownscalingError
from .gdal_errors import gdal_errors

# QGIS and GDAL cache statistics and pyramids beside a raster. They would describe the file that was replaced.
_STALE_SUFFIXES = (".aux.xml", ".ovr")


class Staging:
    """Files are written in a hidden folder beside their destination, and moved there if the `with` block succeeds."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self._inputs = list(inputs)
        self._folders: dict[Path, Path] = {}
        self._expected: list[Path] = []

    def protect(self, inputs: Iterable[Path]) -> None:
        """Name more files that no output may replace."""
        self._inputs.extend(inputs)
        for destination in (*self._expected, *self._folders):
            self.check(destination)

    def expect(self, destination: Path, *, whole: bool = True) -> None:
        """Fail now if `destination` could not be staged later. Without `whole`, the output only joins that file."""
        try:
            destination = destination.resolve()
            nearest = next((folder for folder in destination.parents if folder.exists()), destination.parent)
            Path(tempfile.mkdtemp(prefix=".downscaling-", dir=nearest)).rmdir()
            if whole:
                self.check(destination)
        except OSError as error:
            raise cannot_write(destination, error.strerror) from error
        if whole:
            if destination in self._expected:
                raise named_twice(destination)
            self._expected.append(destination)

    def check(self, destination: Path) -> None:
        if destination.exists() and any(path.exists() and destination.samefile(path) for path in self._inputs):
            raise DownscalingError("{path} is one of the inputs. Choose another name for the output.", path=destination)
        if destination.is_dir():
            raise DownscalingError("{path} is a folder. Name a file for the output.", path=destination)

    def stage(self, destination: Path) -> Path:
        """Where to write `destination`. Files written beside that path, such as a shapefile's parts, move with it."""
        destination = destination.resolve()
        self.check(destination)
        if destination in self._folders:
            raise named_twice(destination)
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            prefix = f".downscaling-{zlib.crc32(os.fsencode(destination.name)):08x}-"
            for leftover in destination.parent.glob(prefix + "*"):  # of a run that was killed
                shutil.rmtree(leftover, ignore_errors=True)
            self._folders[destination] = Path(tempfile.mkdtemp(prefix=prefix, dir=destination.parent))
        except OSError as error:
            raise cannot_write(destination, error.strerror) from error
        return self._folders[destination] / destination.name

    def __enter__(self) -> Staging:
        return self

    def __exit__(self, kind: type[BaseException] | None, _error: object, _trace: TracebackType | None) -> None:
        try:
            if kind is None:
                for destination, folder in self._folders.items():
                    _move_into_place(folder, destination)
        finally:
            for folder in self._folders.values():
                shutil.rmtree(folder, ignore_errors=True)


def named_twice(path: Path) -> DownscalingError:
    return DownscalingError("Two outputs are both named {path}. Give each its own file.", path=path)


def cannot_write(path: Path | str, cause: object) -> DownscalingError:
    return DownscalingError(
        "{path} could not be written: {cause}. Check that the disk has room, that the folder is writable "
        "and that no other program has the file open.",
        path=path,
        cause=cause,
    )


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Any failure of the disk, GDAL or SQLite in the block becomes `cannot_write`."""
    try:
        with gdal_errors(lambda cause: cannot_write(path, cause)):
            yield
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path, getattr(error, "strerror", None) or error) from error


def check_room(path: Path, pixels: int) -> None:
    """Refuse a raster that would not fit even at half its size, which is about what compression makes of floats."""
    free = shutil.disk_usage(next(folder for folder in path.resolve().parents if folder.exists())).free
    if 4 * pixels / 2 > free:
        raise DownscalingError(
            "{name} would take {size:,.1f} GB before compression, and its disk has {free:,.1f} GB free. "
            "Check RESOLUTION, choose a smaller area or fewer dates, or write to another disk.",
            name=path.name,
            size=4e-9 * pixels,
            free=1e-9 * free,
        )


def _move_into_place(folder: Path, destination: Path) -> None:
    try:
        for written in folder.iterdir():
            for suffix in _STALE_SUFFIXES:
                if written.name == destination.name and not (folder / (written.name + suffix)).exists():
                    destination.with_name(written.name + suffix).unlink(missing_ok=True)
        for written in list(folder.iterdir()):
            written.replace(destination.with_name(written.name))
    except OSError as error:
        raise cannot_write(destination, error.strerror) from error
