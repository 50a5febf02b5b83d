"""The station methods in words. The dialogs import this, so it imports nothing heavy."""

from __future__ import annotations

from ..text import tr


def station_method_names() -> dict[str, str]:
    return {
        "hybrid": tr("Hybrid"),
        "forest": tr("Random forest"),
        "linear": tr("Linear regression"),
        "ann": tr("Neural network"),
        "lssvm": tr("Least-squares SVM"),
    }


def selection_names() -> dict[str, str]:
    return {
        "all": tr("All predictors"),
        "importance": tr("Importance to a forest"),
        "partial": tr("Partial correlation"),
        "pca": tr("Principal components"),
    }


def model_name(subject: str) -> str:
    """Of a subject of the scores, such as `ann-pca`."""
    names = station_method_names() | selection_names()
    return ", ".join(names.get(part, part) for part in subject.split("-"))
