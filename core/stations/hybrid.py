"""Ridge regression, which extrapolates into a new climate, and boosted trees on its residuals.

estimate = ridge(x) + mean over the folds of trees(x, ridge(x))
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..learn.folds import held_out
from ..learn.learners import make_learner
from ..learn.protocol import Model
from ..scores.continuous import rmse
from .ridge import moments, ridge_path, squared_errors
from .warming import UniformWarming


@dataclass(frozen=True, eq=False)
class HybridModel(Model):
    coefficients: np.ndarray  # the slopes, then the intercept
    trees: list[Model]
    tree_width: int  # the trees see this many of the first features
    follows_warming: bool | None  # None where the question does not arise

    def predict(self, x: np.ndarray) -> np.ndarray:
        linear = _linear(x, self.coefficients)
        if not self.trees:
            return linear
        inputs = np.column_stack([x[:, : self.tree_width], linear])
        return linear + np.mean([trees.predict(inputs) for trees in self.trees], axis=0)


def fit_hybrid(
    x: np.ndarray,
    y: np.ndarray,
    folds: np.ndarray,
    tree_width: int,
    seed: int,
    warming: UniformWarming | None = None,
) -> tuple[HybridModel, np.ndarray]:
    """The model, and each row as predicted without its fold. A row whose `y` is NaN is not fitted.

    The model averages the trees grown without each fold, so cross-validation costs no extra fit.
    """
    known, tests = np.isfinite(y), list(held_out(folds))
    by_fold = [moments(x[test & known], y[test & known]) for test in tests]
    total = np.sum(by_fold, axis=0)
    follows_warming = warming.is_followed(x, y, total) if warming else None
    constraint = warming.direction if warming and follows_warming else None

    # The penalty is the one with the least error on the folds left out.
    paths = [ridge_path(total - fold, constraint) for fold in by_fold]
    errors = np.sum([squared_errors(path, fold) for path, fold in zip(paths, by_fold)], axis=0)
    penalty = int(errors.argmin())

    boosting, trees = make_learner("boosting"), []
    ridge_only, boosted = np.empty((2, len(y)))
    for test, path in zip(tests, paths):
        train = known & ~test
        linear = _linear(x, path[:, penalty])
        inputs = np.column_stack([x[:, :tree_width], linear])
        trees.append(boosting.fit(inputs[train], (y - linear)[train], seed))
        ridge_only[test] = linear[test]
        boosted[test] = linear[test] + trees[-1].predict(inputs[test])
    if rmse(y, boosted) > rmse(y, ridge_only):
        trees, boosted = [], ridge_only  # the trees found only noise

    coefficients = ridge_path(total, constraint)[:, penalty]
    return HybridModel(coefficients, trees, tree_width, follows_warming), boosted


def _linear(x: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return x @ coefficients[:-1] + coefficients[-1]
