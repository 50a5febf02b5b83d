"""Lets the suite run where there is no QGIS: algorithms run as their functions, and a test that uses QGIS skips.

A test that needs QGIS in a way that this cannot see, as in a process of its own, asks for the fixture `qgis_app`.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

import pytest
from checkout import QgisProcess

HAS_QGIS = find_spec("qgis") is not None


def skip(*_arguments, **_keywords):
    pytest.skip("needs QGIS", allow_module_level=True)


class Absent:
    """Any name of QGIS's. It can be imported, and using it skips the test."""

    __call__ = __mro_entries__ = skip

    def __getattr__(self, name):
        if name.startswith("_") or name == "pytestmark":  # pytest looks at every name of a test file
            raise AttributeError(name)
        skip()


class AbsentModule(ModuleType):
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return Absent()


class AbsentImporter:
    def find_spec(self, name, *_):
        is_qgis = name.partition(".")[0] in ("qgis", "processing")
        return spec_from_loader(name, self, is_package=True) if is_qgis else None

    def create_module(self, spec):
        return AbsentModule(spec.name)

    def exec_module(self, module):
        pass


def stand_in_for_qgis():
    from climate_downscaling.core.text import DownscalingError

    sys.meta_path.append(AbsentImporter())
    core = import_module("qgis.core")
    core.QgsProcessingException = DownscalingError
    core.QgsProcessingFeedback = object
    QgisProcess.environment = property(skip)  # another Python's QGIS may be on the path


def run_function(algorithm, parameters, log):
    """What `processing.run` would give, from the algorithm's function in `core.api`."""
    from climate_downscaling.core import api
    from climate_downscaling.core.api.shared.run import Host

    functions = {name.replace("_", ""): name for name in api.__all__}
    is_layer = (str(value).startswith(("memory:", "ogr:")) for value in parameters.values())
    if algorithm not in functions or any(is_layer):  # a ready-made model, or a destination of QGIS's own
        skip()
    host = Host()
    host.info, host.warn = log.pushInfo, log.pushWarning
    arguments = {name.lower(): True if value == "TEMPORARY_OUTPUT" else value for name, value in parameters.items()}
    result = getattr(api, functions[algorithm])(**arguments, host=host)
    return {name.upper(): value.as_posix() if isinstance(value, Path) else value for name, value in result.items()}
