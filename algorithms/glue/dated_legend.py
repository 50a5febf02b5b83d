"""The legend of a dated raster names the date that the map shows."""

from __future__ import annotations

from qgis import utils
from qgis.core import QgsRasterLayer

FOLLOWS_SLIDER = "climate_downscaling/follows_slider"  # a layer's custom property


def name_shown_date(layer: QgsRasterLayer) -> None:
    """QGIS draws the slider's band, but its legend names the renderer's. So make them the same."""
    canvas, time, renderer = utils.iface and utils.iface.mapCanvas(), layer.temporalProperties(), layer.renderer()
    if not (canvas and canvas.mapSettings().isTemporal() and time.isActive() and hasattr(renderer, "setInputBand")):
        return
    band = time.bandForTemporalRange(layer, canvas.temporalRange())
    if band > 0 and band != renderer.inputBand() and renderer.setInputBand(band):
        layer.legend().itemsChanged.emit()
