"""The inputs, settings and versions that it takes to repeat a run from Python."""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Iterable, Mapping
from configparser import ConfigParser
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from ...report.blocks import Provenance
from ...report.paths import without_folder
from ...work import Work

ROOT = Path(__file__).parents[3]

_LIBRARIES = {"osgeo": "GDAL", "numpy": "numpy", "scipy": "scipy", "sklearn": "scikit-learn", "numba": "numba"}


def python_provenance(function: str, arguments: Mapping[str, Any], work: Work, paths: Iterable[Any]) -> Provenance:
    """`paths` are among what the run was given, read and wrote."""
    files = [os.fspath(path) for path in paths if isinstance(path, (str, os.PathLike))]
    words = {name: _spelt(value) for name, value in arguments.items()}
    return Provenance(
        title=function.replace("_", " ").capitalize(),
        time=datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %z"),
        settings=[("", name, word) for name, word in words.items()],
        command="".join([f"api.{function}(\n", *(f"    {name}={word},\n" for name, word in words.items()), ")"]),
        versions=_versions(),
        warnings=work.warnings,
        changes=work.changes,
        notes=work.notes,
        paths=[*files, str(Path(gettempdir()) / "file")],
    )


def _spelt(value: Any) -> str:
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_spelt, value))}]"
    if isinstance(value, (str, os.PathLike)):
        return repr(without_folder(os.fspath(value)))
    return str(value) if value is None or isinstance(value, (int, float)) else f"<{type(value).__name__}>"


def _versions() -> dict[str, str]:
    metadata = ConfigParser(interpolation=None)
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return {
        metadata["general"]["name"]: metadata["general"]["version"],
        "Python": platform.python_version(),
        **{name: sys.modules[module].__version__ for module, name in _LIBRARIES.items() if sys.modules.get(module)},
    }
