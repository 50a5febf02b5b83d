"""The half of pictures.py that runs inside QGIS: it fills in each dialog, presses Run, and shows the result."""

import os
import re
import shlex
import sys
import traceback
from pathlib import Path

import processing
from checkout import ROOT
from PIL import Image
from qgis.core import QgsApplication, QgsDateTimeRange, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime, QEventLoop, Qt, QTimer
from qgis.PyQt.QtWidgets import QDockWidget, QScrollArea, QSplitter, QTextEdit, QToolBar
from qgis.utils import iface

IMAGES = ROOT / "docs" / "images"
# For each tutorial, the algorithm whose first command is shown, and the output that is mapped, if any.
SCENES = {
    "raster": ("downscaleraster", "OUTPUT"),
    "gauges": ("mergegauges", "OUTPUT"),
    "forcing": ("mergegauges", "OUTPUT"),
    "downloads": ("importgrid", None),
    "future": ("projectraster", "OUTPUT"),
    "north-china": ("downscaleraster", "OUTPUT"),
    "outlook": ("seasonalmap", "OUTLOOK"),
    "seasonal": ("seasonalforecast", "OUTPUT"),
    "neuroevolution": ("interpolateneuroevolution", "SURFACE"),
    "station-projection": ("projectstations", "CHANGE"),
}


def start(names):
    def take_all():
        try:
            for name in names or SCENES:
                QgsProject.instance().clear()
                take(name, *SCENES[name])
                print(f"docs/images/{name}-*.png", file=sys.__stdout__, flush=True)
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
            os._exit(1)
        os._exit(0)

    QTimer.singleShot(1000, take_all)


def commands_of(name):
    """Each `qgis_process` command of a tutorial, as its algorithm and parameters."""
    page = (ROOT / "docs" / f"tutorial-{name}.md").read_text(encoding="utf-8").replace("\\\n", " ")
    for algorithm, words in re.findall(r"(?m)^qgis_process run downscaling:(\w+) -- (.*)", page):
        values = {}
        for key, value in (word.split("=", 1) for word in shlex.split(words, comments=True)):
            values.setdefault(key, []).append(value)
        yield algorithm, {key: given[0] if len(given) == 1 else given for key, given in values.items()}


def take(name, algorithm, shown):
    project, commands = QgsProject.instance(), list(commands_of(name))
    first, *later = (given for own, given in commands if own == algorithm)
    for own, earlier in commands[: commands.index((algorithm, first))]:
        if earlier.get("OUTPUT") in first.values():
            processing.run(f"downscaling:{own}", earlier)
    dialog = filled_dialog(algorithm, first)
    save(dialog, f"{name}-dialog")
    if shown not in first:
        dialog.close()
        if shown is None:
            return
        dialog = filled_dialog(algorithm, next(given for given in later if shown in given))
    inputs = set(project.mapLayers())
    dialog.runAlgorithm()
    wait(lambda: not dialog.cancelButton().isEnabled())
    if not dialog.results():
        raise RuntimeError(f"tutorial-{name}.md: " + dialog.findChild(QTextEdit, "txtLog").toPlainText())
    place = dialog.results()[shown]
    dialog.close()
    project.removeMapLayers(list(inputs))
    show_map(place)
    save(iface.mainWindow(), f"{name}-map")
    iface.mapCanvas().setTemporalRange(QgsDateTimeRange(QDateTime(), QDateTime()))


def filled_dialog(algorithm, parameters):
    definitions = QgsApplication.processingRegistry().algorithmById(f"downscaling:{algorithm}")
    values = {}
    for key, value in parameters.items():
        kind = definitions.parameterDefinition(key).type()
        if kind == "multilayer":
            paths = map(Path, value if isinstance(value, list) else [value])
            # As the dialog's Add Directory does.
            values[key] = [
                str(file) for path in paths for file in (sorted(path.rglob("*.nc")) if path.is_dir() else [path])
            ]
        elif kind in ("raster", "source"):
            layer = (QgsRasterLayer if kind == "raster" else QgsVectorLayer)(value, Path(value).stem)
            values[key] = QgsProject.instance().addMapLayer(layer).id()
        else:
            values[key] = value
    dialog = processing.createAlgorithmDialog(f"downscaling:{algorithm}", values)
    dialog.show()
    dialog.resize(900, 600)
    wait()
    form = max(dialog.findChildren(QScrollArea), key=lambda area: area.widget().sizeHint().height())
    dialog.resize(900, dialog.height() + form.widget().sizeHint().height() - form.viewport().height() + 8)
    dialog.findChild(QSplitter).setSizes([560, 340])
    wait()
    return dialog


def clear_window():
    window = iface.mainWindow()
    for part in (*window.findChildren(QDockWidget), *window.findChildren(QToolBar)):
        part.setVisible(part.objectName() == "Layers")
    window.statusBar().hide()
    window.showNormal()
    window.resize(900, 520)
    window.resizeDocks([window.findChild(QDockWidget, "Layers")], [300], Qt.Orientation.Horizontal)


def show_map(place):
    """The layer of that place. The time slider goes to a raster's wettest or hottest date."""
    clear_window()
    canvas, nodes = iface.mapCanvas(), QgsProject.instance().layerTreeRoot().findLayers()
    layer = next(node.layer() for node in nodes if place in node.layer().source() or place == node.layerId())
    for node in nodes:
        node.setItemVisibilityChecked(node.layer() is layer)
        node.setExpanded(node.layer() is layer)
    if isinstance(layer, QgsRasterLayer) and (dates := layer.temporalProperties().fixedRangePerBand()):
        canvas.setTemporalRange(dates[max(dates, key=lambda band: layer.dataProvider().bandStatistics(band).mean)])
    QgsProject.instance().setCrs(layer.crs())
    iface.messageBar().clearWidgets()
    wait()
    canvas.setExtent(layer.extent().scaled(1.1))
    canvas.refresh()
    wait(lambda: not canvas.isDrawing())


def wait(is_done=lambda: True):
    """For at least as long as the window takes to lay itself out."""
    while True:
        loop = QEventLoop()
        QTimer.singleShot(500, loop.quit)
        loop.exec()
        if is_done():
            return


def save(widget, name):
    IMAGES.mkdir(exist_ok=True)
    path = IMAGES / f"{name}.png"
    widget.grab().save(str(path))
    Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
