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
from qgis.core import QgsApplication, QgsProcessingOutputLayerDefinition, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QEventLoop, Qt, QTimer
from qgis.PyQt.QtWidgets import QDockWidget, QScrollArea, QSplitter, QToolBar
from qgis.utils import iface

IMAGES = ROOT / "docs" / "images"
# For each tutorial, the algorithm whose first command is shown, and the output that is mapped.
SCENES = {
    "raster": ("downscaleraster", "OUTPUT"),
    "gauges": ("mergegauges", "OUTPUT"),
    "forcing": ("mergegauges", "OUTPUT"),
    "downloads": ("importgrid", "OUTPUT"),
    "future": ("projectraster", "OUTPUT"),
    "north-china": ("downscaleraster", "OUTPUT"),
    "outlook": ("seasonalmap", "OUTLOOK"),
    "seasonal": ("seasonalforecast", "OUTPUT"),
    "neuroevolution": ("interpolateneuroevolution", "SCORES"),
    "station-projection": ("projectstations", "CHANGE"),
}


def start(names):
    def take_all():
        try:
            for name in names or SCENES:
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
    parameters = next(given for own, given in commands if own == algorithm)
    for own, earlier in commands[: commands.index((algorithm, parameters))]:
        if any(earlier.get("OUTPUT") == value for value in parameters.values()):
            processing.run(f"downscaling:{own}", earlier)
    dialog = filled_dialog(algorithm, parameters, shown)
    save(dialog, f"{name}-dialog")
    inputs = set(project.mapLayers())
    dialog.runAlgorithm()
    wait(lambda: not dialog.cancelButton().isEnabled())
    if not dialog.results():
        raise RuntimeError(f"The run of tutorial-{name}.md failed.")
    dialog.close()
    project.removeMapLayers(list(inputs))
    show_map()
    save(iface.mainWindow(), f"{name}-map")
    project.clear()


def filled_dialog(algorithm, parameters, shown):
    definitions = QgsApplication.processingRegistry().algorithmById(f"downscaling:{algorithm}")
    values = {}
    for key, value in parameters.items():
        kind = definitions.parameterDefinition(key).type()
        if kind == "multilayer":
            values[key] = value if isinstance(value, list) else [value]
        elif kind in ("raster", "source"):
            layer = (QgsRasterLayer if kind == "raster" else QgsVectorLayer)(value, Path(value).stem)
            values[key] = QgsProject.instance().addMapLayer(layer).id()
        else:
            values[key] = value
    for output in definitions.destinationParameterDefinitions():
        if output.type() != "fileDestination" and (output.name() == shown or output.name() in values):
            place = values.get(output.name(), "TEMPORARY_OUTPUT")
            values[output.name()] = QgsProcessingOutputLayerDefinition(
                place, QgsProject.instance() if output.name() == shown else None
            )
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


def show_map():
    clear_window()
    canvas, root = iface.mapCanvas(), QgsProject.instance().layerTreeRoot()
    layer = next(node.layer() for node in root.findLayers() if node.layer().isSpatial())
    for node in root.findLayers():
        node.setItemVisibilityChecked(node.layer() is layer)
        node.setExpanded(node.layer() is layer)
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
