"""GDAL's failures as our own error, whether or not the host program has switched GDAL's exceptions on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Callable

from osgeo import gdal

from ..text import DownscalingError

# The NetCDF and HDF libraries are not thread-safe, even across files, so readers and writers take turns.
ARRAY_LOCK = RLock()


@contextmanager
def gdal_errors(explain: Callable[[str], DownscalingError]) -> Iterator[None]:
    """Silence GDAL on this thread, and raise `explain(cause)` if it fails inside the block."""
    failures: list[str] = []

    def record(level: int, _number: int, text: str) -> None:
        if level >= gdal.CE_Failure:
            failures.append(text)

    gdal.PushErrorHandler(record)
    try:
        yield
    except DownscalingError:
        raise
    except Exception as error:
        # With exceptions off, a failed call returns None and the next line trips over it.
        if failures or isinstance(error, RuntimeError):
            raise explain(failures[0] if failures else str(error)) from error
        raise
    finally:
        gdal.PopErrorHandler()
    if failures:
        raise explain(failures[0])


@contextmanager
def gdal_option(name: str, value: object) -> Iterator[None]:
    """For this thread alone."""
    gdal.SetThreadLocalConfigOption(name, str(value))
    try:
        yield
    finally:
        gdal.SetThreadLocalConfigOption(name, None)
