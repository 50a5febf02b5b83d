"""The legend of a dated raster names the date that the map shows.

QGIS's own names the renderer's band, whichever the time slider draws, and a NetCDF's as "time=18860 (days since".
"""

from __future__ import annotations

from qgis import utils
from qgis.core import QgsMapLayerLegendUtils, QgsProject, QgsRasterLayer

BAND_LABELS = "climate_downscaling/band_labels"  # a layer's custom property


def name_shown_date(layer: QgsRasterLayer) -> None:
    labels, renderer = layer.customProperty(BAND_LABELS), layer.renderer()
    if not labels or renderer is None:
        return
    label = ""
    if renderer.type() == "singlebandpseudocolor" and len(labels) == layer.bandCount():
        _take_sliders_band(layer)
        label = labels[renderer.usesBands()[0] - 1]
    node = QgsProject.instance().layerTreeRoot().findLayer(layer.id())
    old = QgsMapLayerLegendUtils.legendNodeUserLabel(node, 0) if node else label
    if old != label and (not old or old in labels):  # a label that the user typed stays
        QgsMapLayerLegendUtils.setLegendNodeUserLabel(node, 0, label)
        layer.legend().itemsChanged.emit()


def _take_sliders_band(layer: QgsRasterLayer) -> None:
    """So that the map keeps its date when the slider is switched off."""
    canvas, time = utils.iface and utils.iface.mapCanvas(), layer.temporalProperties()
    if canvas and canvas.mapSettings().isTemporal() and time.isActive() and hasattr(time, "bandForTemporalRange"):
        band = time.bandForTemporalRange(layer, canvas.temporalRange())
        if band > 0:
            layer.renderer().setInputBand(band)
