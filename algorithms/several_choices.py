"""The widget for several choices at once. QGIS's own gives their numbers, and cannot read their values back."""

from __future__ import annotations

from typing import Any

from processing.gui.wrappers import WidgetWrapper
from qgis.gui import QgsCheckableComboBox
from qgis.PyQt.QtCore import Qt

from .parameters.choices import labels_of


class SeveralChoices(WidgetWrapper):
    _link: Any = None  # to a model's input, which lasts until the user ticks something

    def createWidget(self) -> QgsCheckableComboBox:
        box = QgsCheckableComboBox()
        for value, label in labels_of(self.parameterDefinition()).items():
            box.addItem(label, value)
        box.checkedItemsChanged.connect(self._changed)
        return box

    def setValue(self, value: Any) -> None:
        chosen = value.split(",") if isinstance(value, str) else value
        is_link = not (isinstance(chosen, list) and all(isinstance(item, str) for item in chosen))
        for row in range(self.widget.count()):
            is_chosen = not is_link and self.widget.itemData(row) in chosen
            self.widget.setItemCheckState(row, Qt.CheckState.Checked if is_chosen else Qt.CheckState.Unchecked)
        self._link = value if is_link else None
        self.widgetValueHasChanged.emit(self)

    def value(self) -> Any:
        return self._link or self.widget.checkedItemsData()

    def _changed(self, *_: object) -> None:
        self._link = None
        self.widgetValueHasChanged.emit(self)
