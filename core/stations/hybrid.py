"""Ridge regression, which extrapolates into a new climate, and small networks on what it leaves.

estimate = ridge(x) + trust × mean over the folds of network(x)

The two are fitted in turn, each to the other's residuals (backfitting).
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..learn.folds import held_out
from ..learn.protocol import Model
from .perceptron import Perceptrons, train_perceptrons
from .ridge import Ridge, group_means, linear
from .warming import UniformWarming

_TURNS = 3
# The mean of the networks is less noisy than each, so it earns more trust than they do on their folds.
_TRUST_IN_THE_MEAN = 1.5
_LEAST_ROWS_A_YEAR = 30  # with fewer, the years' means hold too much of what there is to learn
# Predictors are much alike. The networks see each principal component divided by this power of its variance.
_WHITENING, _LEAST_VARIANCE = 0.15, 0.02


@dataclass(frozen=True, eq=False)
class _NetworkInputs:
    mixing: np.ndarray  # from the first features
    offset: np.ndarray

    @classmethod
    def of(cls, x: np.ndarray, weights: np.ndarray, blind_to: np.ndarray | None) -> _NetworkInputs:
        """Moving `x` along `blind_to` changes no input."""
        x, mixing = x[:, : len(weights)].astype(float), np.diag(weights)
        if blind_to is not None:
            direction = blind_to[: len(weights)] * weights
            mixing -= np.outer(mixing @ direction, direction) / (direction @ direction)
        variances, axes = np.linalg.eigh(np.cov(x @ mixing, rowvar=False))
        gains = (variances + _LEAST_VARIANCE) ** -_WHITENING
        mixing = mixing @ (axes * gains) @ axes.T / np.sqrt(np.mean(variances * gains**2))
        # The last input is always one, for the biases.
        return cls(np.pad(mixing, [(0, 0), (0, 1)]), np.append(-x.mean(axis=0) @ mixing, 1))

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return (x[:, : len(self.mixing)] @ self.mixing + self.offset).astype(np.float32)


@dataclass(frozen=True, eq=False)
class HybridModel(Model):
    coefficients: np.ndarray  # the slopes, then the intercept
    inputs: _NetworkInputs
    networks: Perceptrons
    follows_warming: bool | None  # None where the question does not arise

    def predict(self, x: np.ndarray) -> np.ndarray:
        return linear(x, self.coefficients) + self.networks(self.inputs(x)).mean(axis=0)


def fit_hybrid(
    x: np.ndarray,
    y: np.ndarray,
    years: np.ndarray,
    folds: np.ndarray,
    network_weights: np.ndarray,
    seed: int,
    warming: UniformWarming | None = None,
) -> tuple[HybridModel, np.ndarray]:
    """The model, and each row as predicted without its fold. A row whose `y` is NaN is not fitted.

    The model averages the networks trained without each fold, so cross-validation costs no extra fit.
    """
    known, tests = np.isfinite(y), np.array(list(held_out(folds)))
    trains = known & ~tests
    follows_warming = warming.is_followed(x, y) if warming else None
    constraint = warming.direction if warming and follows_warming else None
    # A reanalysis and a station both drift. With a level for each year, no drift is mistaken for a slope.
    levels = years if known.sum() >= _LEAST_ROWS_A_YEAR * len(np.unique(years[known])) else np.zeros_like(years)
    ridges = [Ridge(x, train, levels) for train in trains]

    def regress(added: np.ndarray) -> tuple[np.ndarray, int]:
        """Each fold's ridge, as (fold, row), with the penalty that has the least error on the folds left out."""
        paths = [linear(x, ridge.path(y - own, constraint)) for ridge, own in zip(ridges, added)]
        errors = [((y - own)[:, None] - path)[test & known] ** 2 for path, own, test in zip(paths, added, tests)]
        penalty = int(np.concatenate(errors).sum(axis=0).argmin())
        return np.array([path[:, penalty] for path in paths]), penalty

    inputs = _NetworkInputs.of(x, network_weights, constraint)
    prepared, added = inputs(x), np.zeros(tests.shape)
    fitted, penalty = regress(added)
    for _ in range(_TURNS):
        residuals = y - fitted
        for own, train in zip(residuals, trains):
            own[train] -= group_means(own[train], levels[train])
        networks = train_perceptrons(prepared, residuals, list(trains), seed)
        added = networks(prepared)
        trust = _trust(added[tests & known], (y - fitted)[tests & known])
        networks, added = replace(networks, output=trust * networks.output), trust * added
        fitted, penalty = regress(added)
        if not trust:
            break

    coefficients = Ridge(x, known, levels).path(y - added.mean(axis=0), constraint)[:, penalty]
    return HybridModel(coefficients, inputs, networks, follows_warming), np.sum(fitted + added, axis=0, where=tests)


def _trust(added: np.ndarray, residuals: np.ndarray) -> float:
    """How much of the networks to keep, from their least-squares weight on the rows that they did not see."""
    added = added - added.mean()
    return float(np.clip(_TRUST_IN_THE_MEAN * (added @ residuals) / max(added @ added, 1e-30), 0, 1))
