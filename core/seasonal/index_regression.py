"""A regression of the stations' leading patterns on whichever few indices the evidence supports.

With 130 indices and 50 years, some index fits any one station by chance. So each index is judged once, on the patterns
that all the stations share, and its regression is weighted by its probability against the other indices and against
having no predictor. The indices' own leading components compete too, for signals that are spread over many of them.
"""

from __future__ import annotations

import numpy as np

PATTERN_COUNTS = np.array([1, 2, 4, 8])
_COUNT_CHANCES = np.array([0.6, 0.2, 0.12, 0.08])  # a climate signal is most often the broadest pattern
MOST_PATTERNS = int(PATTERN_COUNTS[-1])
_COMPONENTS = 5
_MOST_SIGNALS = 3
# Priors: that there is a signal, that it is a component, and its variance over the noise's.
_SIGNAL_CHANCE, _COMPONENT_CHANCE = 0.85, 0.25
_STRENGTHS = np.array([0.2, 0.6, 2.0])


def leading_patterns(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Orthonormal series (year, pattern) and loadings (pattern, column), whose product approximates `values`."""
    variances, series = np.linalg.eigh((values @ values.T).astype(float))
    series = series[:, variances > max(1e-9, 10 * np.finfo(values.dtype).eps) * variances[-1]][:, ::-1][:, :count]
    return series, series.T @ values


def fit_slopes(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """(index, column of `y`): the anomalies of `y` are those of `x` times these."""
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    components = leading_patterns(x, min(_COMPONENTS, x.shape[1] // 3))[1].T
    recipes = np.hstack([np.eye(x.shape[1]), components])
    recipes /= np.maximum(np.linalg.norm(x @ recipes, axis=0), 1e-9)
    candidates = x @ recipes
    prior = np.concatenate(
        [
            np.full(x.shape[1], (1 - _COMPONENT_CHANCE) / x.shape[1]),
            np.full(components.shape[1], _COMPONENT_CHANCE / max(components.shape[1], 1)),
        ]
    )
    slopes, belief = np.zeros((len(prior), y.shape[1])), 1.0
    for _ in range(_MOST_SIGNALS):
        found, chance = _one_signal(candidates, y - candidates @ slopes, prior / prior.sum())
        slopes += belief * found
        belief *= chance**2
    return recipes @ slopes


def _one_signal(candidates: np.ndarray, y: np.ndarray, prior: np.ndarray) -> tuple[np.ndarray, float]:
    """The expected slopes if at most one candidate matters, and the chance that one does.

    A candidate's Bayes factor comes from its R² on the first k patterns, under Zellner's g-prior.
    """
    years = len(y)
    series, loadings = leading_patterns(y, min(MOST_PATTERNS, years // 5))
    counts = PATTERN_COUNTS[series.shape[1] >= PATTERN_COUNTS]
    if not counts.size:
        return np.zeros((len(prior), y.shape[1])), 0.0
    correlations = candidates.T @ series
    explained = np.minimum(np.cumsum(correlations**2, axis=1)[:, counts - 1, None], 1)
    g = years * _STRENGTHS / counts[:, None]
    log_factors = ((years - 1 - counts[:, None]) * np.log1p(g) - (years - 1) * np.log1p(g * (1 - explained))) / 2
    top = log_factors.max()
    chances = _COUNT_CHANCES[: len(counts), None] / _COUNT_CHANCES[: len(counts)].sum() / len(_STRENGTHS)
    odds = np.exp(log_factors - top) * (prior[:, None, None] * _SIGNAL_CHANCE * chances)
    posterior = odds / (odds.sum() + (1 - _SIGNAL_CHANCE) * np.exp(-top))
    shrinkage = (posterior * g / (1 + g)).sum(axis=2) @ (np.arange(series.shape[1]) < counts[:, None])
    return (shrinkage * correlations) @ loadings, float(posterior.sum())
