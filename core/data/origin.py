"""Where data came from: which run of a climate model, and which gauges."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

HISTORICAL = "historical"  # the experiment that scenarios continue

Gauge = tuple[str, float, float]  # id, longitude and latitude


@dataclass(frozen=True, eq=False)
class LeftOut:
    """As (band, gauge): what a map shows at each of its gauges, and what it would without that gauge."""

    labels: tuple[str, ...]  # of those bands
    shown: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Origin:
    """Everything made from the data inherits this, so that a map is never scored on gauges it has seen."""

    model: str = ""  # CMIP's source_id
    scenario: str = ""  # experiment_id
    member: str = ""  # variant_label
    gauges: tuple[Gauge, ...] = ()
    left_out: LeftOut | None = field(default=None, compare=False)
    period: tuple[str, ...] = ()  # the first and the last year or month that normals stand for
