"""A large network as overlapping patches, each kriged alone and blended into its neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

# A network is kriged whole if no date has more sites than this.
MOST_SITES_WHOLE = 300

_CORE_SITES = 100
_NEIGHBOURS = 12
_FEWEST_MEMBERS = 40


class _Cut(NamedTuple):
    """A soft plane: a point's share of the far side rises from 0 to 1 within `margin` of it."""

    normal: np.ndarray
    offset: float
    margin: float
    near: _Cut | int
    far: _Cut | int


class SameSites(NamedTuple):
    """The dates on which a patch has the same sites."""

    dates: np.ndarray
    sites: np.ndarray


@dataclass(frozen=True, eq=False)
class Patches:
    tree: _Cut | int
    groups: list[list[SameSites]]  # of each patch

    @classmethod
    def of(cls, position: np.ndarray, present: np.ndarray) -> Patches:
        """From (site, 3) positions and whether each (date, site) has a value."""
        everything = np.arange(len(position))
        if present.sum(axis=1).max() <= MOST_SITES_WHOLE:
            return cls(0, [_groups(position, present, everything)])

        from scipy.spatial import cKDTree

        probes: list[np.ndarray] = []
        tree, index = _split(position, [], probes), cKDTree(position)
        groups: list[list[SameSites]] = [[] for _ in probes]
        for patch, inside, _ in _shares(tree, position, everything, np.ones(len(position))):
            around = index.query(np.concatenate([position[inside], probes[patch]]), _NEIGHBOURS)[1]
            groups[patch] = _groups(position, present, np.union1d(inside, around))
        return cls(tree, groups)

    def shares(self, position: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Each patch that has a say at some of the points, those points, and its weights. A point's add up to 1."""
        return _shares(self.tree, position, np.arange(len(position)), np.ones(len(position)))


def _split(points: np.ndarray, planes: list[tuple[np.ndarray, float]], probes: list[np.ndarray]) -> _Cut | int:
    """Halve the points along their longest axis until few are left, and note where each patch looks for neighbours."""
    if len(points) <= _CORE_SITES:
        # A patch's edges may lie far from its own sites, and closer to those of the next patch.
        edges = [points - np.outer(points @ normal - offset, normal) for normal, offset in planes[-4:]]
        probes.append(np.concatenate([points, *edges]))
        return len(probes) - 1
    normal = np.linalg.eigh(np.cov(points.T))[1][:, -1]
    along = points @ normal
    order, half = np.argsort(along, kind="stable"), len(points) // 2
    offset = float(along[order[half - 1 : half + 1]].mean())
    margin = max(float(np.sort(np.abs(along - offset))[int(np.sqrt(len(points)))]), 1.0)
    near, far = (_split(points[side], [*planes, (normal, offset)], probes) for side in (order[:half], order[half:]))
    return _Cut(normal, offset, margin, near, far)


def _shares(
    node: _Cut | int, position: np.ndarray, points: np.ndarray, weights: np.ndarray
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    if isinstance(node, int):
        yield node, points, weights
        return
    ramp = np.clip((np.einsum("ij,j", position, node.normal) - node.offset) / (2 * node.margin) + 0.5, 0, 1)
    far = ramp * ramp * (3 - 2 * ramp)
    for child, share in ((node.near, 1 - far), (node.far, far)):
        reached = share > 0
        if reached.all():
            yield from _shares(child, position, points, weights * share)
        elif reached.any():
            yield from _shares(child, position[reached], points[reached], (weights * share)[reached])


def _groups(position: np.ndarray, present: np.ndarray, members: np.ndarray) -> list[SameSites]:
    dates_by_sites: dict[bytes, list[int]] = {}
    by_distance = np.argsort(((position - position[members].mean(axis=0)) ** 2).sum(axis=1), kind="stable")
    for date, reporting in enumerate(present):
        sites = members[reporting[members]]
        if len(sites) < _FEWEST_MEMBERS and len(members) < len(position):
            sites = np.union1d(sites, by_distance[reporting[by_distance]][:_FEWEST_MEMBERS])
        dates_by_sites.setdefault(sites.astype(np.int64).tobytes(), []).append(date)
    return [SameSites(np.array(dates), np.frombuffer(key, np.int64)) for key, dates in dates_by_sites.items() if key]
