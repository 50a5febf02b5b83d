"""netCDF-C 4.9.3 hands the path of a NetCDF-4 file to a shell, unquoted. A name must never run as a command."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

_SHELL_WORDS = re.compile(r"[;&|$`<>()'\"\s]")  # a space or a quote only makes the shell complain
HDF5_SIGNATURE = b"\x89HDF"


def without_shell_words(address: str, path: Path) -> str:
    """`address`, or the same through a plainly named link if a shell would act on the file's path."""
    if os.name != "posix" or not _SHELL_WORDS.search(str(path)) or not os.access(path, os.R_OK) or path.is_dir():
        return address
    with path.open("rb") as file:
        if file.read(len(HDF5_SIGNATURE)) != HDF5_SIGNATURE:
            return address
    return address.replace(str(path), str(_link_to(path.resolve())[1]))


@cache
def _link_to(path: Path) -> tuple[TemporaryDirectory[str], Path]:
    folder = TemporaryDirectory()  # lasts as long as the cache
    link = Path(folder.name) / re.sub(r"[^\w.-]", "_", path.name)
    link.symlink_to(path)
    return folder, link
