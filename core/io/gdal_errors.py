"""GDAL's failures as our own error, whether or not the host program has switched GDAL's exceptions on."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock, get_ident
from typing import Callable

from osgeo import gdal

from ..text import DownscalingError

# The NetCDF and HDF libraries are not thread-safe, even across files, so readers and writers take turns.
ARRAY_LOCK = RLock()

_BY_THREAD = hasattr(gdal, "SetThreadLocalConfigOption")  # GDAL 3.3 has only options of the whole process
_option_users: Counter[tuple[str, int]] = Counter()
_option_lock = RLock()

# GDAL asks each program to choose whether it raises. That choice is the host's, and we work with either.
warnings.filterwarnings("ignore", r"Neither \w+\.UseExceptions\(\)", FutureWarning, r"osgeo\.")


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
    """For this thread alone where GDAL allows it, and until the last block that wants it has ended."""
    user = (name, get_ident() if _BY_THREAD else 0)
    set_option = gdal.SetThreadLocalConfigOption if _BY_THREAD else gdal.SetConfigOption
    with _option_lock:
        _option_users[user] += 1
        set_option(name, str(value))
    try:
        yield
    finally:
        with _option_lock:
            _option_users[user] -= 1
            if not _option_users[user]:
                del _option_users[user]
                set_option(name, None)
