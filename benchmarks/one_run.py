"""One timed run for `every_algorithm.py`: python benchmarks/one_run.py api|dialog ID INPUTS OUTPUTS, both as JSON.

It prints the wall seconds, the CPU seconds, and the most CPU seconds that passed with no look at the cancel button.
"""

import json
import os
import sys
import time
from pathlib import Path

import harness
import numpy as np

import climate_downscaling

looks = []


def note_look(_host):
    looks.append(time.process_time())
    return False


def through_api(algorithm, inputs, outputs):
    from climate_downscaling.core import api

    name = next(name for name in api.__all__ if name.replace("_", "") == algorithm)
    arguments = {key.lower(): value for key, value in (inputs | outputs).items()}

    def run():
        from climate_downscaling.core.api.shared.run import Host

        getattr(api, name)(**arguments, host=type("Watching", (Host,), {"cancelled": note_look})())

    return run


def through_dialog(algorithm, inputs, outputs):
    """Layers of the project go in, a task runs in the background, and its temporary outputs are loaded."""
    from qgis import core
    from qgis.PyQt.QtCore import QEventLoop

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = core.QgsApplication([], False, str(harness.ROOT / "build" / "dialog"))
    application.initQgis()
    sys.path.append(str(Path(application.pkgDataPath(), "python", "plugins")))
    from processing.gui.Postprocessing import handleAlgorithmResults

    plugin, project = climate_downscaling.classFactory(None), core.QgsProject.instance()
    plugin.initProcessing()
    tool = plugin.provider.algorithm(algorithm)
    kinds = {"raster": core.QgsRasterLayer, "source": core.QgsVectorLayer, "vector": core.QgsVectorLayer}
    for name, path in inputs.items():
        kind = kinds.get(tool.parameterDefinition(name).type())
        if kind and (layer := kind(path, Path(path).stem)).isValid():
            inputs[name] = project.addMapLayer(layer).id()
    for name, path in outputs.items():
        is_layer = Path(path).suffix not in ("", ".html")
        inputs[name] = core.QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project) if is_layer else path
    context, feedback = core.QgsProcessingContext(), core.QgsProcessingFeedback()
    core.QgsFeedback.isCanceled = note_look
    context.setProject(project)

    def run():
        task, loop, outcome = core.QgsProcessingAlgRunnerTask(tool, inputs, context, feedback), QEventLoop(), []
        task.executed.connect(lambda succeeded, _: (outcome.append(succeeded), loop.quit()))
        application.taskManager().addTask(task)
        loop.exec()
        if not outcome[0]:
            raise RuntimeError(feedback.textLog())
        handleAlgorithmResults(plugin.provider.algorithm(algorithm), context, feedback)

    return run


if __name__ == "__main__":
    way, algorithm, *arguments = sys.argv[1:]
    action = {"api": through_api, "dialog": through_dialog}[way](algorithm, *map(json.loads, arguments))
    start = time.perf_counter()
    looks.append(time.process_time())
    action()
    looks.append(time.process_time())
    print(json.dumps([time.perf_counter() - start, looks[-1] - looks[0], np.diff(sorted(looks)).max()]), flush=True)
    os._exit(0)  # QGIS is not shut down in order
