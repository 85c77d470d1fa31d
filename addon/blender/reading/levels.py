"""Horizontal surfaces large enough to be a floor or a ceiling."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.geometry import Array, cross
from .extents import Extent, extent_of, plan_cover
from .rays import DOWN, Target
from .soup import FLAT, Soup

EVENNESS = 0.012
"""Boards and tiles may lie this far above or below their level."""
JOINT = 0.025
"""Half the widest joint between two boards."""
LEAST_AREA = 0.6
MOST_LEVELS = 60


@dataclass(frozen=True, eq=False)
class Level:
    soup: Soup
    z: float
    facets: Array

    @cached_property
    def area(self) -> float:
        return float(self.soup.facets.area[self.facets].sum())

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The lowest and highest corner in plan."""
        return self.soup.facets.low[self.facets, :2].min(axis=0), self.soup.facets.high[self.facets, :2].max(axis=0)

    @cached_property
    def extent(self) -> Extent:
        return extent_of(self._plan)

    def spread(self, count: int) -> Array:
        """Returns points (count, 2) scattered evenly over it."""
        totals = np.abs(cross(*(self._plan[:, 1:] - self._plan[:, :1]).swapaxes(0, 1))).cumsum()
        triangles = self._plan[np.searchsorted(totals, totals[-1] * np.arange(0.5, count) / count)]
        return np.einsum("nk,nkd->nd", np.random.default_rng(0).dirichlet((1, 1, 1), count), triangles)

    def covers(self, points: Array, reach: float = JOINT) -> Array:
        """Returns which points (n, 2) lie on it, or within `reach` of it."""
        return self._cover(points, reach)

    def tops(self, points: Array) -> tuple[Array, Array]:
        """Returns the height and the facet of its upper surface, for those of the points (n, 2) that are over it."""
        above = float(self.soup.facets.high[self.facets, 2].max(initial=self.z)) + 0.01
        _, triangles = self._target.cast(points, above, DOWN)
        facets, found = self.soup.facet[triangles[triangles >= 0]], self.soup.facets
        return plane_heights(found.centre[facets], found.normal[facets], points[triangles >= 0]), facets

    def only(self, chosen: Array) -> "Level":
        return Level(self.soup, self.z, self.facets[chosen])

    @cached_property
    def _plan(self) -> Array:
        return self.soup.corners[self.soup.triangles_of(self.facets), :, :2]

    @cached_property
    def _cover(self) -> Callable[[Array, float], Array]:
        return plan_cover(self._plan)

    @cached_property
    def _target(self) -> Target:
        return Target(self.soup.corners, self.soup.triangles_of(self.facets))


def find_levels(soup: Soup) -> list[Level]:
    """Returns the levels, the largest first."""
    flat = np.flatnonzero(np.abs(soup.facets.normal[:, 2]) > FLAT)
    flat = flat[np.argsort(soup.facets.centre[flat, 2], kind="stable")]
    heights, areas = soup.facets.centre[flat, 2], soup.facets.area[flat].copy()
    first, last = np.searchsorted(heights, heights - EVENNESS), np.searchsorted(heights, heights + EVENNESS)
    levels: list[Level] = []
    while len(flat) and len(levels) < MOST_LEVELS:
        totals = np.append(0, areas.cumsum())
        near = totals[last] - totals[first]
        if near[best := int((near * (areas > 0) + areas).argmax())] < LEAST_AREA or not areas[best]:
            break
        members = np.arange(first[best], last[best])
        levels.append(Level(soup, float(heights[best]), flat[members[areas[members] > 0]]))
        areas[members] = 0
    return sorted(levels, key=lambda level: (-round(level.area, 2), -level.z))


def plane_heights(centres: Array, normals: Array, points: Array) -> Array:
    """Returns the height of each plane over its point (n, 2)."""
    return centres[..., 2] - ((points - centres[..., :2]) * normals[..., :2]).sum(axis=-1) / normals[..., 2]
