"""The registry. Each file here is one learner: it is found by its file name, and calls its class `LEARNER`."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..protocol import Learner


def learner_class(name: str) -> type[Learner]:
    return import_module(f".{name}", __name__).LEARNER


def make_learner(name: str, **settings: Any) -> Learner:
    """The learner called `name`. A setting of None keeps its default. Stops at once if a library is missing."""
    learner = learner_class(name)(**{key: value for key, value in settings.items() if value is not None})
    learner.check_available()
    return learner
