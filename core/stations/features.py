"""The features of the hybrid method, in order, from the standardised predictors z on date t.

For the ridge and the trees:
    z(t), with gradients
    two annual harmonics of θ = 2π × the fraction of the year
    the tendencies z(t) − z(t−1) and z(t+1) − z(t)
For the ridge alone:
    the tendencies of the gradients
    the mean of z over the past 30 days, less z(t), for the memory of soil, snow and sea
    z(t) sin θ and z(t) cos θ, which let slopes vary with the season
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.calendars import DAY
from ..data.dates import Dates
from ..data.stations import PredictorTable
from ..data.synonyms import is_temperature
from .climatology import annual_harmonics, tendencies, window_means
from .selection import Selection
from .warming import UniformWarming

_MEMORY_DAYS = 30
_HARMONIC_TERMS, _SINE_AND_COSINE = 4, [0, 2]  # where sin θ and cos θ stand among them
# All features after the harmonics are halved. That quadruples their ridge penalty, so the day's own
# predictors get the first claim on what they share.
_CONTEXT_WEIGHT = 0.5
# Of a predictor's standard deviation to the station's. °F against °C gives 1.8, or 0.56.
_SAME_DEGREES = (0.65, 1.6)


@dataclass(frozen=True, eq=False)
class HybridFeatures:
    selection: Selection

    @property
    def tree_width(self) -> int:
        """How many of the first features the trees see."""
        is_gradient = self.selection.is_gradient
        return len(is_gradient) + _HARMONIC_TERMS + 2 * int(np.sum(~is_gradient))

    def __call__(self, predictors: PredictorTable) -> np.ndarray:
        today = self.selection(predictors).astype(np.float32)
        is_gradient, dates = self.selection.is_gradient, predictors.dates
        backward, forward = tendencies(today, dates)
        harmonics = annual_harmonics(dates, dtype=np.float32)
        known = np.isfinite(today).all(axis=1, keepdims=True)
        first = np.searchsorted(dates.start, dates.start - _MEMORY_DAYS * DAY, side="right")
        past_month = window_means(today[:, ~is_gradient], known, first, np.arange(len(dates)) + 1)
        context = [
            backward[:, ~is_gradient],
            forward[:, ~is_gradient],
            backward[:, is_gradient],
            forward[:, is_gradient],
            past_month.astype(np.float32) - today[:, ~is_gradient],
            *(today * harmonics[:, [term]] for term in _SINE_AND_COSINE),
        ]
        return np.hstack([today, harmonics, *(_CONTEXT_WEIGHT * part for part in context)])

    def uniform_warming(self, x: np.ndarray, y: np.ndarray, dates: Dates) -> UniformWarming | None:
        """From the calibration's features. None unless a predictor is a temperature in the degrees of `y`."""
        selection = self.selection
        warms = np.array([is_temperature(column) for column in selection.columns])
        factors = selection.scaling.factor[warms]  # 1 / standard deviation, or 0 for a constant
        widest = np.max(1 / factors[factors > 0], initial=0)
        if not _SAME_DEGREES[0] * y.std() < widest < _SAME_DEGREES[1] * y.std():
            return None

        # A lasting shift of z cancels in the differences. It moves z, z sin θ and z cos θ.
        shift = selection.rotated(warms * selection.scaling.factor)
        count = len(shift)
        harmonics = count + np.arange(_HARMONIC_TERMS)
        mean_sine_and_cosine = x[:, harmonics[_SINE_AND_COSINE]].mean(axis=0, dtype=float)
        direction = np.zeros(x.shape[1])
        direction[:count] = shift
        direction[-2 * count :] = _CONTEXT_WEIGHT * np.outer(mean_sine_and_cosine, shift).ravel()
        return UniformWarming(
            direction,
            temperatures_and_season=np.append(np.flatnonzero(shift), harmonics),
            daily_features=np.arange(self.tree_width),
            months=12 * dates.year + dates.month,
        )
