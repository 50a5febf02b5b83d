"""A dialog shows a setting only while the run would use it, such as SVM's gamma while the method is SVM."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.gui import QgsAbstractProcessingParameterWidgetWrapper as Wrapper
from qgis.gui import QgsCollapsibleGroupBoxBasic as Fold
from qgis.PyQt import sip

from ..core.relevance import DECIDING, unused_settings
from .glue.versions import is_null


def hide_unused_rows(wrappers: Sequence[Wrapper]) -> None:
    rows = {each.parameterDefinition().name().lower(): each for each in wrappers}
    ever_hidden: set[str] = set()

    def refresh(*_: object) -> None:
        values = {name: _plain(row.parameterValue()) if name in DECIDING else None for name, row in rows.items()}
        # What the user has changed stays in sight, as it may be why a run is refused.
        unused = {name for name in unused_settings(values) if _is_default(rows[name])}
        ever_hidden.update(unused)
        for name in ever_hidden:
            fold = _fold_of(rows[name])
            for widget in {rows[name].wrappedLabel(), rows[name].wrappedWidget()} - {None}:
                widget.setHidden(name in unused or (fold is not None and fold.isCollapsed()))

    inputs = [row for row in wrappers if not row.parameterDefinition().isDestination()]
    for row in inputs:
        row.widgetValueHasChanged.connect(refresh)
    for fold in filter(None, set(map(_fold_of, inputs))):
        fold.collapsedStateChanged.connect(refresh)
    refresh()


def _fold_of(row: Wrapper) -> Fold | None:
    """Advanced Parameters, which hides and shows its own rows too."""
    parent = None if row.wrappedWidget() is None else row.wrappedWidget().parentWidget()
    return sip.cast(parent, Fold) if parent is not None and parent.inherits(Fold.__name__) else None


def _is_default(row: Wrapper) -> bool:
    return _plain(row.parameterValue()) == _plain(row.parameterDefinition().defaultValue())


def _plain(value: object) -> object:
    """None for each way in which a widget says that it is empty."""
    is_empty = is_null(value) or value == "" or (hasattr(value, "authid") and not value.isValid())  # type: ignore[attr-defined]
    return None if is_empty else value
