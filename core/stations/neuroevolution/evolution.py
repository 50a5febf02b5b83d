"""What all our evolutionary runs share: their cost, and how several of them advance together."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import TypeVar

import numpy as np

from ...work import Work

_SECONDS_A_TASK = 0.25


class Evolution(ABC):
    """One population with its own random numbers, so that it evolves alike on any thread."""

    curve: list[float]  # the training RMSE of each generation's best
    gains_from_threads = True  # false where the arrays are so small that threads only wait for Python's lock

    @abstractmethod
    def step(self) -> None:
        """Breed and judge one generation, and add it to the curve."""


SomeEvolution = TypeVar("SomeEvolution", bound=Evolution)


def evolve(runs: Sequence[SomeEvolution], generations: int, work: Work) -> list[SomeEvolution]:
    """Advance all runs in short turns, between which progress is shown and the user may cancel."""
    runs = list(runs)
    if not any(run.gains_from_threads for run in runs):
        work = work.without_threads()
    while (done := sum(len(run.curve) for run in runs) / (generations * len(runs))) < 1:
        runs = list(work.part(done, done).map(partial(_take_turn, generations), runs))
    work.advance(1.0)
    return runs


def _take_turn(generations: int, run: SomeEvolution) -> SomeEvolution:
    deadline = monotonic() + _SECONDS_A_TASK
    while len(run.curve) < generations and monotonic() < deadline:
        run.step()
    return run


def errors_and_costs(predicted: np.ndarray, observed: np.ndarray, fitness: str) -> tuple[np.ndarray, np.ndarray]:
    """The RMSE of each row of `predicted`, and what selection minimises: the same, or RMSE × (2 − r)."""
    errors = predicted - observed
    rmse = np.sqrt(np.einsum("...d,...d->...", errors, errors) / len(observed))
    if fitness == "rmse":
        return rmse, rmse
    guess, truth = predicted - predicted.mean(axis=-1, keepdims=True), observed - observed.mean()
    spreads = np.linalg.norm(guess, axis=-1) * np.linalg.norm(truth)
    return rmse, rmse * (2 - np.einsum("...d,d->...", guess, truth) / np.maximum(spreads, 1e-30))
