"""A regression of the predictand's leading patterns on the principal components of one or more fields.

Component j gets a slope whose prior variance goes with its own variance λj, so broad components count for more and
none is picked for fitting by chance. Each candidate is a field, or all of them together, with a number of components
and a strength of signal. They are averaged by their posterior probability, beside having no predictor.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np

from .index_regression import MOST_PATTERNS, PATTERN_COUNTS, leading_patterns

_COMPONENT_COUNTS = (4, 8, 16)
# Priors: that a source has a signal, its variance over the noise's, and how many patterns it reaches.
_SIGNAL_CHANCE = 0.2
_STRENGTHS = (1.0, 3.0)
_COUNT_CHANCES = (0.8, 0.1, 0.06, 0.04)


def field_slopes(x: np.ndarray, fields: Sequence[np.ndarray], y: np.ndarray) -> np.ndarray:
    """(column of `x`, column of `y`): the anomalies of `y` are those of `x` times these. `fields` are columns."""
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    patterns, loadings = leading_patterns(y, min(MOST_PATTERNS, len(y) // 3))
    sources = [*fields, np.concatenate(fields)] if len(fields) > 1 else fields
    counts = [(count, chance) for count, chance in zip(PATTERN_COUNTS, _COUNT_CHANCES) if count <= len(loadings)]
    log_odds, slopes = [np.log(1 - _SIGNAL_CHANCE)], [np.zeros((x.shape[1], len(loadings)))]
    # Each source has the same prior odds however many there are, so that a useless model costs the others nothing.
    share = _SIGNAL_CHANCE / (len(_COMPONENT_COUNTS) * len(_STRENGTHS))
    for columns in sources:
        components, recipes = leading_patterns(x[:, columns], max(_COMPONENT_COUNTS))
        variances, correlations = (recipes**2).sum(axis=1), components.T @ patterns
        for kept, strength, (count, chance) in product(_COMPONENT_COUNTS, _STRENGTHS, counts):
            # g = n s λj / Σλ, shared among the patterns. A slope is shrunk by g / (1 + g), and each pattern's
            # Bayes factor is Π (1 + g)^(−1/2) × (1 − Σ r² g / (1 + g))^(−(n − 1)/2).
            g = len(y) * strength / count * variances[:kept] / variances[:kept].sum()
            shrunk = (g / (1 + g))[:, None] * correlations[:kept, :count]
            unexplained = 1 - (shrunk * correlations[:kept, :count]).sum(axis=0)
            log_factor = -(count * np.log1p(g).sum() + (len(y) - 1) * np.log(unexplained).sum()) / 2
            log_odds.append(np.log(share * chance) + log_factor)
            slopes.append(np.zeros_like(slopes[0]))
            slopes[-1][columns, :count] = (recipes[:kept] / variances[:kept, None]).T @ shrunk
    posterior = np.exp(log_odds - np.max(log_odds))
    return np.tensordot(posterior / posterior.sum(), slopes, 1) @ loadings
