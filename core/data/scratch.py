"""A place for one band between two passes over it."""

from __future__ import annotations

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..text import DownscalingError
from .grid import Grid, Window

_MOST_PIXELS_IN_MEMORY = 16_000_000


class Scratch:
    """Windows go in and come out whole, on one thread. A large band waits in a nameless file."""

    def __init__(self, grid: Grid, folder: Path | None = None) -> None:
        self._folder = folder
        self._arrays: dict[Window, np.ndarray] = {}
        self._offsets: dict[Window, int] = {}
        self._file = tempfile.TemporaryFile(dir=folder) if grid.size > _MOST_PIXELS_IN_MEMORY else None  # noqa: SIM115

    def __setitem__(self, window: Window, values: np.ndarray) -> None:
        if self._file is None:
            self._arrays[window] = values
            return
        try:
            self._offsets[window] = self._file.seek(0, 2)
            self._file.write(np.ascontiguousarray(values, np.float32).data)
            self._file.flush()
        except OSError as error:
            raise no_room(self._folder, error) from error

    def __getitem__(self, window: Window) -> np.ndarray:
        if self._file is None:
            return self._arrays[window]
        values = np.empty(window.shape, np.float32)
        self._file.seek(self._offsets[window])
        self._file.readinto(values.data)
        return values

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # a full disk has been reported already
                self._file.close()


def no_room(folder: Path | None, error: OSError) -> DownscalingError:
    return DownscalingError(
        "Working data could not be written in {folder}: {cause}. Make room on that disk.",
        folder=folder or tempfile.gettempdir(),
        cause=error.strerror,
    )
