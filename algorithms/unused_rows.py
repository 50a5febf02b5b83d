"""A dialog shows a setting only while the run would use it, such as SVM's gamma while the method is SVM."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.gui import QgsAbstractProcessingParameterWidgetWrapper as Wrapper

from ..core.relevance import DECIDING, unused_settings
from .glue.versions import is_null


def hide_unused_rows(wrappers: Sequence[Wrapper]) -> None:
    rows = {each.parameterDefinition().name().lower(): each for each in wrappers}
    hidden: set[str] = set()

    def refresh(*_: object) -> None:
        values = {name: _plain(row.parameterValue()) if name in DECIDING else None for name, row in rows.items()}
        # What the user has changed stays in sight, as it may be why a run is refused.
        unused = {name for name in unused_settings(values) if _is_default(rows[name])}
        for name in unused ^ hidden:
            for widget in (rows[name].wrappedWidget(), rows[name].wrappedLabel()):
                if widget is not None:
                    widget.setHidden(name in unused)
        hidden.clear()
        hidden.update(unused)

    for row in wrappers:
        if not row.parameterDefinition().isDestination():
            row.widgetValueHasChanged.connect(refresh)
    refresh()


def _is_default(row: Wrapper) -> bool:
    return _plain(row.parameterValue()) == _plain(row.parameterDefinition().defaultValue())


def _plain(value: object) -> object:
    """None for each way in which a widget says that it is empty."""
    is_empty = is_null(value) or value == "" or (hasattr(value, "authid") and not value.isValid())  # type: ignore[attr-defined]
    return None if is_empty else value
