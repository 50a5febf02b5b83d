"""The raster methods in words. The dialogs import this, so it imports nothing heavy."""

from __future__ import annotations

from ..text import tr


def raster_method_names() -> dict[str, str]:
    return {
        "local": tr("Local regression"),
        "forest": tr("Random forest"),
        "cart": tr("Regression tree"),
        "knn": tr("Nearest neighbours"),
        "svm": tr("Support vector machine"),
        "linear": tr("Linear regression"),
    }
