"""Kriging that suits the variable: rain as square roots, and temperature reduced to sea level."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from ...data.variables import Variable
from ...scores.comparison import NINETY_PERCENT
from ...spatial.kriging import Estimate, Kriging, fit_kriging
from ...spatial.kriging_blend import Blend, fit_blend
from ...spatial.sites import Sites
from ...text import DownscalingError
from ...work import Work
from .gauges import Gauges

_SAME_SPOT = 30.0  # metres
_TRACE = 1e-3  # a smaller root is rounding, not rain
_CALIBRATION_FOLDS = 10


class ExternalDrift(NamedTuple):
    """A raster's (date, place) values, and the height of the ground that they stand for."""

    values: np.ndarray
    height: np.ndarray


class MapValues(NamedTuple):
    """(date, place) estimates, and their standard deviations if those were asked for."""

    mean: np.ndarray
    spread: np.ndarray | None


class Scale(NamedTuple):
    """To and from the scale on which the variable is kriged."""

    variable: Variable
    lapse_rate: float = 0.0  # per metre

    def forward(self, values: np.ndarray, height: np.ndarray) -> np.ndarray:
        at_sea_level = values - np.asarray(self.lapse_rate * height, values.dtype)
        return self.variable.transform(at_sea_level)

    def back(self, estimate: Estimate, height: np.ndarray) -> MapValues:
        mean, typical, average, variance = estimate
        if self.variable.is_amount:
            # A root of mean m and variance v has a square of mean m² + v and variance 4m²v + 2v².
            # That v is shared out as m / average, so dry places stay dry.
            root = mean * (mean > _TRACE)
            square = np.square(root)
            mean = square + typical * root * average / (average**2 + _TRACE**2)
            variance = None if variance is None else variance * (4 * square + 2 * variance)
        else:
            mean = mean + (self.lapse_rate * height).astype(mean.dtype)
        return MapValues(mean, None if variance is None else np.sqrt(np.abs(variance)))


@dataclass(frozen=True, eq=False)
class GaugeModel:
    kriging: Kriging | Blend
    scale: Scale
    first: np.ndarray  # the gauge that gives each site its position
    spot: np.ndarray  # each gauge's site: gauges at one spot share one, and are left out together

    @classmethod
    def fit(
        cls,
        gauges: Gauges,
        sites: Sites,
        drift: ExternalDrift | None,
        lapse_rate: float,
        work: Work,
        around: ExternalDrift | None = None,
    ) -> GaugeModel:
        """`sites` and `drift` have an entry for each gauge. `around` is the raster at more places."""
        scale = Scale(gauges.variable, lapse_rate / 1000 if gauges.variable is Variable.TEMPERATURE else 0.0)
        first, spot = _spots(sites)
        if len(first) < 3:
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
        values = _mean_by_spot(scale.forward(gauges.values, sites.height), spot)
        if np.isfinite(values).sum(axis=1).max() < 2:
            raise DownscalingError("{name} has no date with values at several stations.", name=gauges.name)
        spots = Sites(sites.position[first], _mean_by_spot(sites.height[None], spot)[0])
        if drift is None:
            return cls(fit_kriging(spots, values, work), scale, first, spot)
        at_spots = scale.forward(*drift)[:, first]
        in_region = None if around is None else scale.forward(*around)
        return cls(fit_blend(spots, values, at_spots, in_region, work), scale, first, spot)

    def predict(self, targets: Sites, dates: slice, drift: ExternalDrift | None, *, spread: bool = False) -> MapValues:
        scaled = None if drift is None else self.scale.forward(*drift)
        estimate = self.kriging.predict(targets, dates, scaled, variance=spread)
        values = self.scale.back(estimate, targets.height)
        if drift is None:
            return values
        tree = cKDTree(self.kriging.sites.position)
        radius = np.linalg.norm(np.ptp(targets.position, axis=0)) / 2
        if tree.query(targets.position.mean(axis=0))[0] + radius < self.fade_distance:
            return values
        distance = tree.query(targets.position, distance_upper_bound=2 * self.fade_distance)[0]
        return self._faded(values, drift.values, distance)

    def leave_one_out(self, targets: Sites, drift: ExternalDrift | None, work: Work) -> tuple[np.ndarray, np.ndarray]:
        """Estimates and uncalibrated spreads at a target for each gauge, made without its spot."""
        scaled = None if drift is None else self.scale.forward(*drift)[:, self.first]
        estimate = self.kriging.leave_one_out(targets[self.first], scaled, work)
        values = self.scale.back(Estimate(*np.array(estimate)[:, :, self.spot]), targets.height)
        if drift is not None:
            position = self.kriging.sites.position
            to_neighbour = cKDTree(position).query(position, 2)[0][:, 1]
            values = self._faded(values, drift.values, to_neighbour[self.spot])
        return values.mean, np.asarray(values.spread)

    @property
    def fade_distance(self) -> float:
        """Metres from the nearest gauge at which the map starts to fade. At twice that it is the raster."""
        return float(np.clip(1.25 * self.kriging.sites.span, 50_000, 400_000))

    def _faded(self, values: MapValues, raster: np.ndarray, distance: np.ndarray) -> MapValues:
        """What a network says of a raster holds only in its own region. The step is 3t² − 2t³."""
        t = np.clip(distance / self.fade_distance - 1, 0, 1).astype(np.float32)
        shift = t * t * (3 - 2 * t) * (raster - values.mean)
        mean = np.where((t == 1) & np.isfinite(shift), raster, values.mean + shift)
        return MapValues(mean, None if values.spread is None else np.hypot(values.spread, shift))

    def by_spot(self, values: np.ndarray) -> np.ndarray:
        return _mean_by_spot(values, self.spot)


def calibrate(observed: np.ndarray, mean: np.ndarray, spread: np.ndarray, spot: np.ndarray) -> tuple[float, np.ndarray]:
    """The factor that puts 90 % of left-out errors within 1.645 spreads, and each gauge's from others."""
    with np.errstate(all="ignore"):
        ratios = np.abs(mean - observed) / spread / NINETY_PERCENT
    # A date on which all gauges are dry is easy, and would make the spread too narrow on the others.
    varied = np.fmax.reduce(observed, axis=1) > np.fmin.reduce(observed, axis=1)
    usable = np.isfinite(ratios) & varied[:, None]

    def factor(gauges: np.ndarray) -> float:
        sample = ratios[usable & gauges]
        if not sample.size:
            return 1.0
        # The conformal quantile, 0.9·(n + 1)/n. Kriging's own factor of 1 counts as five more errors.
        quantile = np.quantile(sample, min(0.9 * (1 + 1 / sample.size), 1))
        return float(max(quantile, 0.05) ** (sample.size / (sample.size + 5)))

    folds = spot % _CALIBRATION_FOLDS
    from_others = np.array([factor(folds != fold) for fold in range(_CALIBRATION_FOLDS)])
    return factor(folds >= 0), from_others[folds]


def _spots(sites: Sites) -> tuple[np.ndarray, np.ndarray]:
    """The first gauge at each spot, and each gauge's spot: by position, whatever the table's order."""
    order = np.lexsort([sites.height, *sites.position.T])
    position = sites.position[order]
    leaders = [min(near) for near in cKDTree(position).query_ball_point(position, _SAME_SPOT)]
    _, first, spot = np.unique(leaders, return_index=True, return_inverse=True)
    return order[first], spot[np.argsort(order)]


def _mean_by_spot(values: np.ndarray, spot: np.ndarray) -> np.ndarray:
    order = np.argsort(spot, kind="stable")
    starts, known = np.unique(spot[order], return_index=True)[1], np.isfinite(values[:, order])
    sums = np.add.reduceat(np.where(known, values[:, order], 0), starts, axis=1)
    with np.errstate(invalid="ignore"):
        return sums / np.add.reduceat(known.astype(int), starts, axis=1)
