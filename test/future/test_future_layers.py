import pytest
from checkout import ROOT
from qgis.core import QgsProcessingContext, QgsProcessingOutputLayerDefinition, QgsProject


@pytest.fixture
def project(provider):
    yield QgsProject.instance()
    QgsProject.instance().clear()


def test_the_three_changes_share_one_scale_about_zero(project, log, monkeypatch, tmp_path):
    import processing
    from processing.gui import Postprocessing

    monkeypatch.setattr(Postprocessing, "iface", None, raising=False)
    sample, context = ROOT / "sample_data" / "future", QgsProcessingContext()
    context.setProject(project)
    files = [str(path) for path in (sample / "models").rglob("*.nc")]  # as the dialog's Add Directory gives them
    parameters = {"BASELINE": [str(sample / "rain_1991-2020.tif")], "HISTORICAL": files, "SCENARIO": files}
    for name in ("OUTPUT", "CHANGE", "CHANGE_LOW", "CHANGE_HIGH", "AGREEMENT"):
        parameters[name] = QgsProcessingOutputLayerDefinition(str(tmp_path / f"{name}.tif"), project)
    parameters |= {"START": "2071", "END": "2100", "REPORT": None}
    processing.run("downscaling:projectraster", parameters, Postprocessing.handleAlgorithmResults, log, context)
    renderers = {
        layer.source()[len(str(tmp_path)) + 1 : -4]: layer.renderer() for layer in project.mapLayers().values()
    }
    scales = {name: (one.classificationMin(), one.classificationMax()) for name, one in renderers.items()}
    assert scales["CHANGE"] == scales["CHANGE_LOW"] == scales["CHANGE_HIGH"]
    assert 30 < -scales["CHANGE"][0] == scales["CHANGE"][1] < 60
    assert scales["AGREEMENT"] == (0.5, 1)
