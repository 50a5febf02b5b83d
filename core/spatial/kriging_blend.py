"""A weighted mean of three models: the sites alone, kriging with an external drift, and the drift.

Few sites cannot show which of the three is best, and to pick one is then often to pick the wrong one.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..work import Work
from .kriging import Estimate, Kriging, solve_kriging
from .kriging_choice import Choice, try_candidates
from .patches import Patches
from .sites import Sites

_LEAST_SHARE = 0.03  # a smaller one is not worth a second kriging
_FLAT = 0.01  # sites are flat if they have less than this share of the region's variance


@dataclass(frozen=True, eq=False)
class Blend:
    """Made by `fit_blend`, and used like `Kriging`."""

    without_drift: Kriging
    with_drift: Kriging
    shares: np.ndarray  # of the three models: without each site, and last with all

    @property
    def sites(self) -> Sites:
        return self.with_drift.sites

    @property
    def choice(self) -> Choice:
        """That of the kriging with the most say, with the drift's weight in the whole blend."""
        of_sites, of_both, of_drift = self.shares[:, -1].tolist()
        leading = self.without_drift if of_sites > 0.5 else self.with_drift
        return leading.choice._replace(weight=of_both * self.with_drift.choice.weight + of_drift)

    def predict(
        self, targets: Sites, dates: slice = slice(None), drift: np.ndarray | None = None, *, variance: bool = False
    ) -> Estimate:
        shares = self.shares[:, -1:].astype(np.float32)
        alone = both = None
        if shares[0].any():
            alone = self.without_drift.predict(targets, dates, variance=variance)
        if shares[1:].any():
            both = self.with_drift.predict(targets, dates, drift, variance=variance)
        return _mixture(shares, alone, both, drift)

    def leave_one_out(
        self, targets: Sites | None = None, drift: np.ndarray | None = None, work: Work | None = None
    ) -> Estimate:
        shares, work = self.shares[:, :-1], work or Work()
        alone = both = None
        if shares[0].any():
            alone = self.without_drift.leave_one_out(targets, None, work.part(0, 0.5))
        if shares[1:].any():
            both = self.with_drift.leave_one_out(targets, drift, work.part(0.5, 1))
        return _mixture(shares, alone, both, self.with_drift.drift if drift is None else drift)


def fit_blend(
    sites: Sites, values: np.ndarray, drift: np.ndarray, around: np.ndarray | None = None, work: Work | None = None
) -> Blend:
    """Learn from `values[date, site]` and the `drift` there. `around` is the drift at more places."""
    work, drift = work or Work(), np.asarray(drift, float)
    values = np.where(np.isfinite(drift), np.asarray(values, float), np.nan)
    present = np.isfinite(values)
    patches = Patches.of(sites.position, present)
    likelihoods = try_candidates(sites, values, drift, patches, work.part(0, 0.6))
    alone, both = likelihoods.without_drift(), likelihoods.with_drift()

    # Among few sites a flexible model matches by chance, and this plain ratio is steadier evidence:
    # skill = log(variance of the field / variance of the drift's error).
    at_sites = np.where(present, drift, np.nan)
    in_region = at_sites if around is None else around[present.any(axis=1)]
    of_sites, of_region = _spatial_variance(values), _spatial_variance(in_region)[-1]
    of_field, of_error = (of_sites + of_region) / 2, _spatial_variance(values - drift)
    skill = np.log((of_field + 1e-9) / (of_error + 1e-9))
    # Sites that are all dry predict each other perfectly, which says little of a storm between them.
    flat = _FLAT * of_region
    ceiling = np.where(of_sites < flat, likelihoods.evidence_of_noise(flat + 1e-30), np.inf)
    evidence = [alone.evidence, both.evidence, likelihoods.evidence_of_drift_alone()]
    for_sites, for_both, for_drift = np.minimum(evidence, ceiling)

    # The probabilities that the drift helps, and that it then needs no correction. The numbers are
    # empirical: they keep the loss against the better source small in benchmarks/gauges.py.
    helps = expit(0.8 * (for_both - for_sites) + skill - 0.5)
    suffices = expit(0.45 * (for_drift - for_both) + (1 + skill / 4) / likelihoods.independent_dates)
    if _spatial_variance(at_sites)[-1] < 1e-12:  # sites in one cell cannot tell against its pattern
        helps[:] = 1
    shares = np.array([1 - helps, helps * (1 - suffices), helps * suffices])
    shares[shares < _LEAST_SHARE] = 0
    return Blend(
        solve_kriging(sites, values, None, patches, alone.choices, work.part(0.6, 0.8)),
        solve_kriging(sites, values, drift, patches, both.choices, work.part(0.8, 1)),
        shares / shares.sum(axis=0),
    )


def _spatial_variance(values: np.ndarray) -> np.ndarray:
    """Of (date, site) values about each date's mean: without each site, and last with all."""
    known = np.isfinite(values)
    count = known.sum(axis=1, keepdims=True)
    mean = np.nansum(values, axis=1, keepdims=True) / np.maximum(count, 1)
    squares = np.where(known, values - mean, 0.0) ** 2
    own = (squares * count / np.maximum(count - 1, 1)).sum(axis=0)  # a site takes the mean along
    remaining = np.maximum(squares.sum() - np.append(own, 0), 0)
    return remaining / np.maximum(known.sum() - np.append(known.sum(axis=0), 0), 1)


def _mixture(shares: np.ndarray, alone: Estimate | None, both: Estimate | None, drift: np.ndarray | None) -> Estimate:
    """mean = Σ pᵢ·meanᵢ, and variance = Σ pᵢ·(varianceᵢ + (meanᵢ − mean)²)."""
    plain = None
    if both is not None and drift is not None:  # multiplying by zero keeps the dates without sites NaN
        plain = both._replace(mean=drift + 0 * both.mean, typical_variance=0 * both.typical_variance)
    used = [(share, part) for share, part in zip(shares, (alone, both, plain)) if part and share.any()]
    if len(used) == 1:
        return used[0][1]

    def mixed(layers: tuple[np.ndarray, ...]) -> np.ndarray:
        return np.sum([share * layer for (share, _), layer in zip(used, layers)], axis=0)

    means, typical, averages, variances = zip(*(part for _, part in used))
    mean, variance = mixed(means), None
    if variances[0] is not None:
        variance = mixed([own + (one - mean) ** 2 for one, own in zip(means, variances)])
    return Estimate(mean, mixed(typical), mixed(averages), variance)
