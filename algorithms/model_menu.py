"""The toolbox's right-click entry for ready-made models. QGIS offers to edit only the user's own."""

from __future__ import annotations

from typing import Any

from qgis import gui
from qgis.core import QgsApplication

from ..core.text import tr
from .ready_model import ReadyModel

_OWNER = "downscaling"


def menu_entry() -> Any:
    """It has `add` and `remove`. QGIS 4.4 moved such entries from the Processing plugin into its own library."""
    title = tr("Open a Copy in the Model Designer…")
    return _library_entry(title) if hasattr(gui, "QgsProcessingToolboxContextAction") else _plugin_entry(title)


def open_copy(model: ReadyModel) -> None:
    from processing.modeler.ModelerDialog import ModelerDialog

    dialog = ModelerDialog.create(model.editable_copy())
    saved = dialog.modelUpdated if hasattr(dialog, "modelUpdated") else dialog.update_model
    saved.connect(QgsApplication.processingRegistry().providerById("model").refreshAlgorithms)
    dialog.show()


def _library_entry(title: str) -> Any:
    registry, find = gui.QgsGui.processingGuiRegistry(), QgsApplication.processingRegistry().algorithmById

    class LibraryEntry(gui.QgsProcessingToolboxContextAction):  # type: ignore[name-defined]
        def add(self) -> None:
            registry.registerProviderToolboxContextAction(_OWNER, self)

        def remove(self) -> None:
            registry.deregisterProviderToolboxContextActions(_OWNER)

        def isCompatibleWithAlgorithm(self, provider: str, name: str) -> bool:
            return isinstance(find(f"{provider}:{name}"), ReadyModel)

        def trigger(self, context: Any) -> None:
            open_copy(find(f"{context.providerId()}:{context.algorithmName()}"))

    return LibraryEntry(title)


def _plugin_entry(title: str) -> Any:
    from processing.gui.ContextAction import ContextAction
    from processing.gui.ProviderActions import ProviderContextMenuActions

    class PluginEntry(ContextAction):
        def add(self) -> None:
            self.name = title
            ProviderContextMenuActions.registerProviderContextMenuActions([self])

        def remove(self) -> None:
            ProviderContextMenuActions.deregisterProviderContextMenuActions([self])

        def isEnabled(self) -> bool:
            return isinstance(self.itemData, ReadyModel)

        def execute(self) -> None:
            open_copy(self.itemData)

    return PluginEntry()
