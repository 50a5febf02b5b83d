"""Kriging that suits the variable: rain as square roots, and temperature reduced to sea level."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from ...data.variables import Variable
from ...spatial.kriging import Estimate, Kriging, fit_kriging
from ...spatial.kriging_blend import Blend, fit_blend
from ...spatial.sites import Sites
from ...text import DownscalingError
from ...work import Work
from .comparison import NINETY_PERCENT
from .matching import Gauges

_SAME_SPOT = 30.0  # metres
_TRACE = 1e-3  # a smaller root is rounding, not rain
_FEWEST_SITES = 3
_CALIBRATION_FOLDS = 10
_REACH_METRES = (50_000, 400_000)


class ExternalDrift(NamedTuple):
    """A raster's (date, place) values, and the height of the ground that they stand for."""

    values: np.ndarray
    height: np.ndarray


Guide = ExternalDrift


class Values(NamedTuple):
    """(date, place) estimates, and their standard deviations if those were asked for."""

    mean: np.ndarray
    spread: np.ndarray | None


@dataclass(frozen=True)
class Scale:
    """To and from the scale on which the variable is kriged."""

    is_rain: bool
    per_metre: float

    def forward(self, values: np.ndarray, height: np.ndarray) -> np.ndarray:
        if self.is_rain:
            return np.sqrt(np.maximum(values, 0))
        return values - (self.per_metre * height).astype(values.dtype)

    def back(self, estimate: Estimate, height: np.ndarray) -> Values:
        mean, typical, average, variance = estimate
        if not self.is_rain:
            spread = None if variance is None else np.sqrt(np.maximum(variance, 0))
            return Values(mean + (self.per_metre * height).astype(mean.dtype), spread)
        # Squaring a mean root loses the variance. It is shared out in proportion to the root, so dry places stay dry.
        root = mean * (mean > _TRACE)
        square = np.square(root)
        amount = square + root * typical * average / (average**2 + _TRACE**2)
        return Values(amount, None if variance is None else np.sqrt(np.abs(variance * (4 * square + 2 * variance))))


@dataclass(frozen=True, eq=False)
class GaugeModel:
    kriging: Kriging | Blend
    scale: Scale
    spot: np.ndarray  # each gauge's site: gauges at one spot share one, and are left out together

    @classmethod
    def fit(
        cls,
        gauges: Gauges,
        sites: Sites,
        guide: ExternalDrift | None,
        lapse_rate: float,
        work: Work,
        around: ExternalDrift | None = None,
    ) -> GaugeModel:
        """`sites` and `guide` have an entry for each gauge. `around` is the raster at more places in their region."""
        per_metre = lapse_rate / 1000 if gauges.variable is Variable.TEMPERATURE else 0.0
        scale = Scale(gauges.variable is Variable.PRECIPITATION, per_metre)
        first, spot = _spots(sites)
        if len(first) < _FEWEST_SITES:
            raise DownscalingError(
                "{name} has too few places with usable values: {count}. At least three are needed.",
                name=gauges.name,
                count=len(first),
            )
        if len(first) < len(spot):
            shared = gauges.named(np.bincount(spot)[spot] > 1)
            work.info(
                "These gauges share a spot with another. They are averaged, and left out together: {ids}.", ids=shared
            )
        values = _mean_by_spot(scale.forward(gauges.values, sites.height), spot, len(first))
        if np.isfinite(values).sum(axis=1).max() < 2:
            raise DownscalingError("{name} has no date with values at several stations.", name=gauges.name)
        spots = Sites(sites.position[first], _mean_by_spot(sites.height[None], spot, len(first))[0])
        if guide is None:
            return cls(fit_kriging(spots, values, work), scale, spot)
        elsewhere = None if around is None else scale.forward(*around)
        return cls(
            fit_blend(spots, values, scale.forward(*guide)[:, first], elsewhere, work, roots=scale.is_rain), scale, spot
        )

    def predict(self, targets: Sites, dates: slice, guide: ExternalDrift | None, *, spread: bool = False) -> Values:
        guided = None if guide is None else self.scale.forward(*guide)
        values = self.scale.back(self.kriging.predict(targets, dates, guided, variance=spread), targets.height)
        if guide is None:
            return values
        tree, middle = cKDTree(self.kriging.sites.position), targets.position.mean(axis=0)
        if tree.query(middle)[0] + np.linalg.norm(np.ptp(targets.position, axis=0)) / 2 < self.fade_distance:
            return values
        return self._faded(values, guide, tree.query(targets.position, distance_upper_bound=2 * self.fade_distance)[0])

    def leave_one_out(self, targets: Sites, guide: ExternalDrift | None, work: Work) -> tuple[np.ndarray, np.ndarray]:
        """Estimates and their uncalibrated spreads at a target for each gauge, made without that gauge's spot."""
        first = np.unique(self.spot, return_index=True)[1]
        guided = None if guide is None else self.scale.forward(*guide)[:, first]
        estimate = self.kriging.leave_one_out(targets[first], guided, work)
        values = self.scale.back(Estimate(*np.array(estimate)[:, :, self.spot]), targets.height)
        if guide is not None:
            position = self.kriging.sites.position
            values = self._faded(values, guide, cKDTree(position).query(position, 2)[0][self.spot, 1])
        return values.mean, np.asarray(values.spread)

    @property
    def fade_distance(self) -> float:
        """Metres from the nearest gauge within which the gauges have their full say. At twice that they have none."""
        return float(np.clip(1.25 * self.kriging.sites.span, *_REACH_METRES))

    reach = fade_distance

    def _faded(self, values: Values, guide: ExternalDrift, distance: np.ndarray) -> Values:
        """What a network says of a raster holds only in its own region."""
        beyond = np.clip(distance / self.fade_distance - 1, 0, 1).astype(np.float32)
        shift = beyond * beyond * (3 - 2 * beyond) * (guide.values - values.mean)
        mean = np.where((beyond == 1) & np.isfinite(shift), guide.values, values.mean + shift)
        return Values(mean, None if values.spread is None else np.hypot(values.spread, shift))

    def by_spot(self, values: np.ndarray) -> np.ndarray:
        return _mean_by_spot(values, self.spot, len(self.kriging.sites))

    def heights_near(self, position: np.ndarray) -> np.ndarray:
        """Heights that are usual for the gauges nearby, for places where the DEM has none."""
        sites = self.kriging.sites
        distance, nearest = cKDTree(sites.position).query(position, min(len(sites), 6))
        weights = (1 / (distance + 1) - 1 / (distance[:, -1:] + 2)) ** 2
        return (weights * sites.height[nearest]).sum(axis=1) / weights.sum(axis=1)


def calibrate(observed: np.ndarray, mean: np.ndarray, spread: np.ndarray, spot: np.ndarray) -> tuple[float, np.ndarray]:
    """The factor that puts 90 % of left-out errors within 1.645 spreads, and for each gauge, one from other gauges."""
    with np.errstate(all="ignore"):
        ratios = np.abs(mean - observed) / spread / NINETY_PERCENT
    # A date on which all gauges are dry is easy, and would make the spread too narrow on the others.
    varied = np.fmax.reduce(observed, axis=1) > np.fmin.reduce(observed, axis=1)
    usable = np.isfinite(ratios) & varied[:, None]

    def factor(gauges: np.ndarray) -> float:
        sample = ratios[usable & gauges]
        if not sample.size:
            return 1.0
        level = min(0.9 * (1 + 1 / sample.size), 1)
        return float(max(np.quantile(sample, level), 0.05) ** (sample.size / (sample.size + 5)))

    folds = spot % _CALIBRATION_FOLDS
    return factor(folds >= 0), np.array([factor(folds != fold) for fold in range(_CALIBRATION_FOLDS)])[folds]


def _spots(sites: Sites) -> tuple[np.ndarray, np.ndarray]:
    """The first gauge at each spot, and each gauge's spot."""
    together = cKDTree(sites.position).query_ball_point(sites.position, _SAME_SPOT)
    return np.unique([min(gauges) for gauges in together], return_index=True, return_inverse=True)[1:]


def _mean_by_spot(values: np.ndarray, spot: np.ndarray, count: int) -> np.ndarray:
    order = np.argsort(spot, kind="stable")
    starts, known = np.searchsorted(spot[order], np.arange(count)), np.isfinite(values[:, order])
    sums = np.add.reduceat(np.where(known, values[:, order], 0), starts, axis=1)
    with np.errstate(invalid="ignore"):
        return sums / np.add.reduceat(known.astype(int), starts, axis=1)
