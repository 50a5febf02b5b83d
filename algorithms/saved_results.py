"""Styles our rasters when they are added to a project, and keeps their legends on the date that the map shows."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from qgis import utils
from qgis.core import QgsMapLayer, QgsProject, QgsRasterLayer
from qgis.PyQt.QtXml import QDomDocument

from .glue.dated_legend import name_shown_date

_OUR_TAGS = "DOWNSCALING_"


class SavedResults:
    """The style is in the file's own tags, so it is there whoever wrote the file, and wherever it is moved."""

    def __init__(self) -> None:
        self._from_project: set[str] = set()
        project, canvas = QgsProject.instance(), utils.iface and utils.iface.mapCanvas()
        self._links = [(project.readMapLayer, self._note_read), (project.layersAdded, self._style_new)]
        self._links.append((project.layerTreeRoot().addedChildren, self._name_dates))
        if canvas:
            self._links.append((canvas.temporalRangeChanged, self._name_dates))

    def connect(self) -> None:
        for signal, slot in self._links:
            signal.connect(slot)

    def disconnect(self) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)

    def _note_read(self, layer: QgsMapLayer, _element: object) -> None:
        self._from_project.add(layer.id())

    def _style_new(self, layers: Sequence[QgsMapLayer]) -> None:
        for layer in layers:
            if isinstance(layer, QgsRasterLayer):
                layer.rendererChanged.connect(self._name_dates)
            if layer.id() in self._from_project:
                self._from_project.remove(layer.id())
            elif _is_ours(layer) and _has_no_style(layer):
                from .glue.raster_style import style_saved_raster

                style_saved_raster(layer)

    def _name_dates(self, *_: object) -> None:
        for layer in QgsProject.instance().mapLayers().values():
            if isinstance(layer, QgsRasterLayer):
                name_shown_date(layer)


def _is_ours(layer: QgsMapLayer) -> bool:
    is_file = isinstance(layer, QgsRasterLayer) and layer.isValid() and layer.providerType() == "gdal"
    return is_file and _OUR_TAGS in layer.dataProvider().htmlMetadata()


def _has_no_style(layer: QgsRasterLayer) -> bool:
    """Whether it looks as QGIS opens it, with nothing from a .qml file, a copied layer or a script."""
    if Path(layer.styleURI()).is_file() or layer.renderer().type() not in ("multibandcolor", "singlebandgray"):
        return False
    return _renderer_text(layer) == _renderer_text(QgsRasterLayer(layer.source(), "", "gdal"))


def _renderer_text(layer: QgsRasterLayer) -> str:
    document = QDomDocument()
    root = document.appendChild(document.createElement("pipe")).toElement()
    if layer.renderer() is not None:
        layer.renderer().writeXml(document, root)
    return document.toString()
