"""scikit-learn is optional: it is imported when a method needs it, and the user is told how to get it."""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from threading import Lock
from types import ModuleType

from ..text import DownscalingError, tr

# scikit-learn's packages import one another in circles, which two threads must not enter at once.
_importing = Lock()


def import_sklearn(module: str, method: str) -> ModuleType:
    """`sklearn.<module>`, or an error that says how to install it for the `method` that wants it."""
    try:
        with _importing:
            return import_module(f"sklearn.{module}")
    except (ImportError, ValueError) as error:  # a build for another numpy raises ValueError
        raise DownscalingError(
            "The method '{method}' needs scikit-learn, which could not be loaded ({cause}). "
            "{step} Then restart QGIS. Or choose a method that works without it.",
            method=method,
            cause=error,
            step=install_step(),
        ) from error


def require_sklearn(method: str) -> None:
    import_sklearn("base", method)


def has_sklearn() -> bool:
    try:
        require_sklearn("")
    except DownscalingError:
        return False
    return True


def install_step() -> str:
    """How to install scikit-learn into the Python that runs QGIS."""
    if (Path(sys.prefix) / "conda-meta").is_dir():
        command = "conda install -c conda-forge scikit-learn"
    elif sys.platform == "win32":
        return tr(
            "Select python3-scikit-learn in OSGeo4W Setup, or run this in the OSGeo4W Shell: {command}.",
            command="python -m pip install scikit-learn",
        )
    elif sys.platform == "darwin":
        command = f'"{_python_on_macos()}" -m pip install --user scikit-learn'
    elif Path("/.flatpak-info").exists():
        command = "flatpak run --command=pip3 org.qgis.qgis install --user scikit-learn"
    elif Path("/etc/debian_version").exists():
        command = "sudo apt install python3-sklearn"
    elif Path("/etc/fedora-release").exists():
        command = "sudo dnf install python3-scikit-learn"
    else:
        command = "python3 -m pip install --user scikit-learn"
    return tr("Run this in a terminal: {command}.", command=command)


def _python_on_macos() -> Path:
    """Inside QGIS, `sys.executable` is QGIS. In the newer bundle only the `python` wrapper finds its libraries."""
    running = Path(sys.executable)
    bundled = (running.parent / name for name in ("python", "bin/python3"))
    return next(filter(Path.is_file, bundled), running if running.name.startswith("python") else Path("python3"))
