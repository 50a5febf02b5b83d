import pytest
from qgis.core import QgsProject

from climate_downscaling.algorithms.saved_results import SavedResults


@pytest.fixture
def window(provider):
    """The project, with what the plugin adds to QGIS's window."""
    results = SavedResults()
    results.connect()
    yield QgsProject.instance()
    QgsProject.instance().clear()
    results.disconnect()
