"""Small networks of rectified neurons, for what a linear model leaves. One for each fold trains in step.

They learn by Adam with decoupled weight decay (Loshchilov and Hutter, 2019), at a rate that falls to zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..work import Work

_NEURONS, _BATCH = 64, 128
_EPOCHS, _STEPS = 20, (300, 1500)  # the fewest and the most steps
_RATE, _DECAY = 0.006, 0.5
_GRADIENT_MEMORY, _SIZE_MEMORY = 0.9, 0.99  # Adam's β₁ and β₂


@dataclass(frozen=True, eq=False)
class Perceptrons:
    hidden: np.ndarray  # (network, input, neuron)
    output: np.ndarray  # (network, neuron)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """As (network, row)."""
        layers = zip(self.hidden, self.output)
        return np.array([np.maximum(inputs @ hidden, 0) @ output for hidden, output in layers], float)


def train_perceptrons(inputs: np.ndarray, targets: np.ndarray, rows: Sequence[np.ndarray], seed: int) -> Perceptrons:
    """Each network learns its line of `targets` on its mask of `rows`. `inputs` is float32, with a column of ones."""
    generator, count, width = np.random.default_rng(seed), len(rows), inputs.shape[1]
    spread = float(np.mean([target[own].std() for target, own in zip(targets, rows)]))
    targets = (targets / (spread or 1)).astype(np.float32)
    steps = int(np.clip(_EPOCHS * rows[0].sum() // _BATCH, *_STEPS))
    batches = np.stack([generator.choice(np.flatnonzero(own), (steps, _BATCH)) for own in rows], axis=1)

    # The output layer is the last row, so that one update serves both layers.
    weights, gradient, mean, size = np.zeros((4, count, width + 1, _NEURONS), np.float32)
    hidden, output = weights[:, :-1], weights[:, -1:]
    hidden[:] = generator.normal(size=hidden.shape) / np.sqrt(width)
    work = Work()
    for step, batch in enumerate(batches):
        work.advance(0)
        x = inputs[batch]
        active = np.maximum(x @ hidden, 0)
        errors = active @ output.swapaxes(1, 2) - np.take_along_axis(targets, batch, 1)[..., None]
        gradient[:, :-1] = (x * errors).swapaxes(1, 2) @ (active > 0).astype(np.float32) * output
        gradient[:, -1:] = errors.swapaxes(1, 2) @ active
        mean += (1 - _GRADIENT_MEMORY) * (gradient - mean)
        size += (1 - _SIZE_MEMORY) * (gradient**2 - size)
        usual = np.sqrt(size / (1 - _SIZE_MEMORY ** (step + 1))) + 1e-6
        weights -= _RATE * (1 - step / steps) * (mean / usual + _DECAY * weights)
    return Perceptrons(hidden, spread * output[:, 0])
