"""Chooses the covariance and the guide's weight by likelihood: once from all sites, and once without each.

With Q the inverse covariance, dropping site i takes (Qy)ᵢ²/Qᵢᵢ from yᵀQy and adds log Qᵢᵢ to the log determinant.
So every site gets a choice that never saw its values, for the price of one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from ..work import Work
from .covariance import Covariance, Drift, Kernel, Relief
from .patches import Group, Patches
from .sites import Sites

_NONE, _FREE = 1e-6, 1e9

# Reaches are shares of the typical distance between two sites, and steepness is that distance per spread of height.
_SHAPES = ((False, 0.25), (False, 1.0), (False, 4.0), (True, 0.06), (True, 0.2), (True, 0.6))
_STEEPNESS = (0.0, 0.3, 1.0)
# Nuggets and their prior odds: for weather, which is correlated, and for the errors of a good guide, which may not be.
_NUGGETS = {0.002: (0.7, 0.3), 0.02: (1.0, 0.3), 0.1: (1.0, 0.6), 0.4: (0.7, 0.6), 2.0: (0.2, 1.2), 30.0: (0.0, 2.4)}
_DRIFTS = (Drift(_FREE, _NONE), Drift(_FREE, 1), Drift(_FREE, 30))
_UNBIASED = Drift(_NONE, _NONE)  # a guide whose level needs no correction

# A free level pays for its freedom as if its prior variance were this many times a site's.
_LEVEL_COST = 3.0

# The guide's weight is 1, or anywhere between 0 and _MOST_WEIGHT. That its error changes with height is less likely.
_SLOPE_ODDS, _FITTED_ODDS = 0.15, 0.35
_MOST_WEIGHT = 2.0

# A site errs alike on all dates, so many dates are worth only this many independent ones.
_MOST_INDEPENDENT_DATES = 4

_PULL_OF_THE_LIKELIEST = 0.02
_MOST_DATES = 400
_EFFORT = 4e7  # the sum of the cubed sizes of the systems that are tried


class Choice(NamedTuple):
    covariance: Covariance
    weight: float  # of the guide
    variance: float  # of the field, over all dates


class Verdict(NamedTuple):
    """For each site, what the others say, and last what all say."""

    choices: list[Choice]
    evidence: np.ndarray  # the log likelihood, averaged over the candidates


@dataclass(frozen=True, eq=False)
class Trials:
    """How well each candidate explains the values. Made by `try_candidates`."""

    candidates: list[Covariance]
    traits: np.ndarray
    sums: np.ndarray  # (what `_evidence` lists, candidate, column)
    columns: np.ndarray  # the one that leaves out each site, and last the one that leaves out none
    worth: float  # of one date, as a share of an independent one
    independent_dates: float

    def alone(self) -> Verdict:
        """Without the guide."""
        odds = [_NUGGETS[nugget][0] * (drift != _UNBIASED) for _, nugget, drift in self.candidates]
        return self._verdict([(0.0, odds, self._likelihood(0.0))])

    def guided(self) -> Verdict:
        _, gy, gg = self.sums[:3]
        # Where the guide is the same at all sites they say nothing of its weight, and its pattern is kept.
        fitted = np.where(gg > 1e-12, np.clip(gy / np.maximum(gg, 1e-12), 0, _MOST_WEIGHT), 1.0)
        width = np.sqrt(2 * np.pi * self._variance(fitted) / np.maximum(self.worth * gg, 1e-20))
        of_fitted = self._likelihood(fitted) + np.log(np.minimum(width / _MOST_WEIGHT, 1))
        whole, free = [], []
        for _, nugget, drift in self.candidates:
            of_weather, of_errors = _NUGGETS[nugget]
            whole.append(of_errors if drift.slope == _NONE else _SLOPE_ODDS * of_weather)
            free.append(_FITTED_ODDS * of_weather * (drift != _UNBIASED))
        return self._verdict([(1.0, whole, self._likelihood(1.0)), (fitted, free, of_fitted)])

    def evidence_as_it_is(self) -> np.ndarray:
        """The log likelihood that the guide errs by noise alone."""
        plain = [candidate[1:] for candidate in self.candidates].index((max(_NUGGETS), _UNBIASED))
        return self._likelihood(1.0)[plain, self.columns]

    def evidence_of_noise(self, variance: float) -> np.ndarray:
        """The log likelihood of a model whose errors are independent, with that variance."""
        return -self.worth / 2 * self.sums[4, 0, self.columns] * np.log(variance)

    def _variance(self, weight: np.ndarray | float) -> np.ndarray:
        yy, gy, gg, _, count = self.sums
        return np.maximum(yy - 2 * weight * gy + weight**2 * gg, 1e-9 * np.abs(yy) + 1e-20) / np.maximum(count, 1)

    def _likelihood(self, weight: np.ndarray | float) -> np.ndarray:
        determinant, count = self.sums[3:]
        return -self.worth / 2 * (count * np.log(self._variance(weight)) + determinant)

    def _verdict(self, cases: Sequence[tuple[np.ndarray | float, list[float], np.ndarray]]) -> Verdict:
        """Each case is a weight of the guide, with the candidates' prior odds and log likelihoods under it."""
        total = sum(sum(odds) for _, odds, _ in cases)
        with np.errstate(divide="ignore"):
            scores = np.array([np.log(odds)[:, None] - np.log(total) + fit for _, odds, fit in cases])
        score = np.maximum(np.logaddexp.reduce(scores), -1e30)
        weight = sum(case[0] * share for case, share in zip(cases, np.exp(scores - score)))
        variance = self._variance(weight)
        choices = [
            Choice(self.candidates[row], float(weight[row, column]), float(variance[row, column]))
            for column, row in enumerate(_most_central(score, self.traits).tolist())
        ]
        return Verdict([choices[column] for column in self.columns], np.logaddexp.reduce(score)[self.columns])


def try_candidates(sites: Sites, values: np.ndarray, guide: np.ndarray | None, patches: Patches, work: Work) -> Trials:
    groups = _trial_groups(patches)
    relief = Relief.of(sites)
    sizes = [len(group.sites) for group in groups]
    spans = [sites[group.sites].span for group in groups]
    span = max(float(np.average(spans, weights=sizes)), 1.0)
    slopes = _STEEPNESS if np.ptp(sites.height) > 0 else (0.0,)
    kernels = [
        Kernel(smooth, reach * span, slope * span / relief.spread) for smooth, reach in _SHAPES for slope in slopes
    ]
    offered = _DRIFTS if guide is None else (_UNBIASED, *_DRIFTS)
    drifts = [drift for drift in offered if np.ptp(sites.height) > 0 or drift.slope == _NONE]
    candidates = [Covariance(kernel, nugget, drift) for drift, kernel, nugget in product(drifts, kernels, _NUGGETS)]

    tried = np.unique(np.concatenate([group.sites for group in groups]))
    # The last column leaves nothing out, and serves the sites that were not tried too.
    sums = np.zeros((5, len(candidates), len(tried) + 1))
    trials = [(sites[group.sites], *centred(values, guide, group)) for group in groups]
    for (whole, change), group in zip(work.map(partial(_evidence, kernels, drifts, relief), trials), groups):
        sums += whole[:, :, None]
        sums[:, :, np.searchsorted(tried, group.sites)] += change
    dates = sum(len(group.dates) * len(group.sites) for group in groups) / len(tried)
    independent = min(np.sqrt(dates), _MOST_INDEPENDENT_DATES)
    traits = np.array([_traits(candidate, span, span / np.sqrt(np.mean(sizes)), relief) for candidate in candidates])
    columns = np.full(len(sites) + 1, len(tried))
    columns[tried] = np.arange(len(tried))
    return Trials(candidates, traits, sums, columns, independent / dates, independent)


def centred(values: np.ndarray, guide: np.ndarray | None, group: Group) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A group's values and guide, less each date's mean of the guide, and that mean."""
    cells = np.ix_(group.dates, group.sites)
    guided = np.zeros((len(group.dates), len(group.sites))) if guide is None else guide[cells]
    level = guided.mean(axis=1, keepdims=True)
    return values[cells] - level, guided - level, level


def _trial_groups(patches: Patches) -> list[Group]:
    """As many groups and dates as can be afforded, spread evenly and picked without a look at the values."""
    groups = [group for patch in patches.groups for group in patch]
    groups = [group for group in groups if len(group.sites) > 1] or groups
    sizes = np.array([len(group.sites) for group in groups], float)
    affordable = int(np.clip(_EFFORT / np.mean(sizes**3), 6, 40))
    shares = np.cumsum(sizes * [len(group.dates) for group in groups])
    if len(groups) > affordable:
        picked = np.searchsorted(shares, (np.arange(affordable) + 0.5) / affordable * shares[-1])
        groups = [groups[index] for index in np.unique(picked)]
    step = -(-sum(len(group.dates) for group in groups) // _MOST_DATES)
    return [Group(group.dates[::step], group.sites) for group in groups]


def _traits(candidate: Covariance, span: float, spacing: float, relief: Relief) -> list[float]:
    """What sets a candidate's estimates apart: how the variogram falls toward a neighbour, and its drifts."""
    kernel, nugget, drift = candidate
    squares = np.square([spacing / 2, span / 3, span, np.hypot(spacing / 2, relief.spread * kernel.anisotropy)])
    near, middle, far, above = np.log(1 + nugget - kernel.of_squares(squares / kernel.range**2))
    return [near - far, middle - far, above - near, np.log10(drift.slope + 0.1) / 3, float(drift == _UNBIASED)]


def _evidence(
    kernels: Sequence[Kernel],
    drifts: Sequence[Drift],
    relief: Relief,
    trial: tuple[Sites, np.ndarray, np.ndarray, np.ndarray],
) -> tuple[np.ndarray, np.ndarray]:
    """yᵀQy, gᵀQy, gᵀQg, the log determinant and the count, by candidate; and how each changes without each site."""
    sites, values, guide, _ = trial
    dates, count = values.shape
    basis, data = relief.drifts(sites.height), np.concatenate([values, guide]).T
    solved, diagonal, determinant = _solve_each(kernels, sites, np.column_stack([basis, data]))
    on_basis, on_data = solved[..., :2], solved[..., 2:]
    wholes, changes = [], []
    for drift in drifts:
        information = basis.T @ on_basis + drift.precision
        gain = on_basis @ np.linalg.inv(information)
        weighted = on_data - gain @ (basis.T @ on_data)
        q = np.maximum(diagonal - (gain * on_basis).sum(axis=2), 1e-12)
        qy, qg = weighted[..., :dates], weighted[..., dates:]
        prior = np.minimum(drift.level, _LEVEL_COST * (1 + np.tile(list(_NUGGETS), len(kernels)))) * drift.slope
        log_determinant = determinant + np.linalg.slogdet(information)[1] + np.log(prior)
        forms = [np.einsum("ds,ksd->k", *pair) for pair in ((values, qy), (guide, qy), (guide, qg))]
        losses = [-np.einsum("ksd,ksd->ks", *pair) / q for pair in ((qy, qy), (qg, qy), (qg, qg))]
        wholes.append([*forms, dates * log_determinant, np.full(len(q), dates * count)])
        changes.append([*losses, dates * np.log(q), np.full(q.shape, -dates)])
    return np.concatenate(wholes, axis=1), np.concatenate(changes, axis=1)


def _solve_each(kernels: Sequence[Kernel], sites: Sites, columns: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each kernel and nugget: Q times `columns`, the diagonal of Q, and the covariance's log determinant."""
    results = []
    for kernel in kernels:
        covariance = kernel.between(sites, sites)
        for nugget in _NUGGETS:
            np.fill_diagonal(covariance, 1 + nugget)
            root = lapack.dtrtri(lapack.dpotrf(covariance, lower=1)[0], lower=1, overwrite_c=1)[0]
            determinant = -2 * np.log(np.diagonal(root)).sum()
            results.append((root.T @ (root @ columns), np.einsum("ij,ij->j", root, root), determinant))
    return tuple(np.array(part) for part in zip(*results))


def _most_central(score: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """For each column, the likely candidate nearest to the mean of all: the likeliest would flit between rivals."""
    odds = np.exp(score - score.max(axis=0))
    mean = traits.T @ (odds / odds.sum(axis=0))
    distance = (traits**2).sum(axis=1)[:, None] - 2 * traits @ mean
    return np.round(distance - _PULL_OF_THE_LIKELIEST * (score - score.max(axis=0)), 8).argmin(axis=0)
