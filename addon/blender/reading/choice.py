"""Weighs the readings of a scene at rival scales, and takes the best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ...core.assets import Kind
from ...core.geometry import Array
from ...core.scene.room import Room
from ...core.vocabulary import Vocabulary
from .bodies import Body, bounds_of
from .candidates import CORNER, Bound, Proposer
from .contents import Contents
from .marks import lineage
from .names import kind_named, plain_name
from .outlines import Outline
from .scale import DOOR_HEIGHT, SAME_SCALE, Scale, estimate_scale, trial_units
from .soup import Soup
from .survey import Survey, overlap, survey

BREADTH = 1.5
"""What a reading gains by having the most walled floor, measured in the file's own units."""
DECLARED = 0.6
"""What it gains by needing no other scale than the file's."""
USUAL_HEIGHTS = (2.0, 4.6)
LOWEST_BARE_SET = 1.9
"""In the file's own metres. Something lower, with no door and nothing in it, is furniture and not a small model."""


class Surveyor:
    def __init__(
        self, bodies: list[Body], soup: Soup, outlines: Sequence[Outline], vocabulary: Vocabulary | None
    ) -> None:
        self._bodies, self._soup, self._outlines, self._vocabulary = bodies, soup, outlines, vocabulary
        self._contents = Contents.of(bodies, soup)
        self.at = cache(self._at)

    def best(self, declared: float, with_openings: Callable[[Survey], list[Room]]) -> tuple[Survey, Scale] | None:
        """Returns the best reading at the unit that is worked out for it. `with_openings` finds doors laid on walls."""
        rivals: list[Survey] = []
        for unit in self._trial_units(declared):
            if (trial := self.at(unit)) and _may_be_enlarged(trial, declared):
                rivals.append(trial)
                if _has_usual_door(trial) or _explains_scene(trial):
                    break
        if not rivals:
            return None
        found = max(rivals, key=lambda one: _merit(one, rivals, declared))
        scale = estimate_scale(found, with_openings(found), list(self._named(found)), declared)
        # Later readings are made at the unit alone, so they must find the same room there.
        for unit in (scale.unit, *(float(f"{one:.3g}") for one in np.geomspace(scale.unit, found.unit, 5)[1:-1])):
            if (final := self.at(unit)) and _same_place(final, found):
                return final, replace(scale, unit=unit)
        return found, replace(scale, unit=found.unit, is_firm=False)

    def _trial_units(self, declared: float) -> list[float]:
        units = trial_units(self._soup, declared)
        return units + [outline.likely_unit(declared) for outline in self._outlines[:1] if len(units) == 1]

    def _at(self, unit: float) -> Survey | None:
        soup = self._soup.in_metres(unit)
        furniture = np.array([self._is_cupboard(body, unit) for body in soup.bodies], dtype=bool)
        proposer = Proposer(soup, self._contents.scaled(unit), ~furniture[soup.facets.body])
        if not self._outlines:
            return survey(proposer, unit)
        chosen = [
            replace(one, room=outline.completing(one.room, unit))
            for outline in self._outlines
            for one in proposer.within(*outline.placed(unit, soup.origin), outline.is_exact)
        ]
        return Survey(unit, proposer, chosen) if chosen else None

    def _is_cupboard(self, body: Body, unit: float) -> bool:
        """Returns whether it is named as furniture and shaped like it. By shape, what reaches the ceiling is wall."""
        if body.mark or not self._vocabulary or body.source != body.owner:
            return False
        if not (kind := self._vocabulary.lookup(plain_name(body.owner.name))):
            return False
        sides = np.sort(np.ptp(body.shape.bounds, axis=0) * np.linalg.norm(body.matrix[:3, :3], axis=0)) * unit
        return bool(kind.size[2] > 1.2 and sides[0] < 1.0 and (sides[0] > 0.26 or len(body.shape.mesh.faces) > 100))

    def _named(self, found: Survey) -> Iterator[tuple[Kind, Array]]:
        """Yields the kind and the bounds of each named object, alone and with its descendants."""
        soup = found.proposer.soup
        bounds = bounds_of(self._bodies) * found.unit - soup.origin
        corners = np.concatenate([one.room.corners for one in found.chosen])
        near = ((bounds[:, 0, :2] < corners.max(axis=0)) & (bounds[:, 1, :2] > corners.min(axis=0))).all(axis=1)
        members: dict[object, list[int]] = {}
        for index in np.flatnonzero(near).tolist():
            for item in lineage(self._bodies[index].owner):
                members.setdefault(item, []).append(index)
        for item, indices in members.items():
            if kind := kind_named(item.name, self._vocabulary):  # type: ignore[attr-defined]
                own = [index for index in indices if self._bodies[index].owner == item]
                for some in filter(None, (indices, own)):
                    yield kind, np.array([bounds[some, 0].min(axis=0), bounds[some, 1].max(axis=0)])


def _explains_scene(found: Survey) -> bool:
    """Returns whether a room of a usual height holds most of the scene, spread over its floor."""
    best, contents = found.chosen[0], found.proposer.contents
    if found.walled < CORNER or not USUAL_HEIGHTS[0] < best.room.height < USUAL_HEIGHTS[1] or found.holds.sum() < 5:
        return False
    spread = contents.high[found.holds, :2].max(axis=0) - contents.low[found.holds, :2].min(axis=0)
    loose = ~np.isin(contents.island, found.parts)
    return bool(spread.prod() > found.area / 2 and contents.share(found.holds) > 0.6 * contents.share(loose))


def _has_usual_door(found: Survey) -> bool:
    """Returns whether a closed room has a door of the usual height, so that no other scale need be tried."""
    closed = [one.room for one in found.chosen if one.walled > 0.95]
    return any(abs(door.top - DOOR_HEIGHT) < 0.2 < room.height - door.top for room in closed for door in room.doors)


def _may_be_enlarged(found: Survey, declared: float) -> bool:
    """Returns False for what is only like a room when it is taken to be larger than it is, as a sofa or a crate is."""
    best = found.chosen[0]
    if found.unit <= declared or best.bound == Bound.ARTIST:
        return True
    high_enough = best.room.height * declared / found.unit > LOWEST_BARE_SET and bool(best.room.openings)
    lived_in = best.signs["a door"] or found.proposer.soup.is_scan or (found.holds.sum() > 2 and best.room.area > 5)
    return found.walled > 0.35 and bool(high_enough or lived_in)


def _merit(found: Survey, rivals: Sequence[Survey], declared: float) -> float:
    def breadth(one: Survey) -> float:
        return one.area / one.unit**2 * (one.walled > 0.35)

    widest = max(map(breadth, rivals)) or 1
    return found.score + BREADTH * breadth(found) / widest + DECLARED * (found.unit == declared)


def _same_place(one: Survey, other: Survey) -> bool:
    factor = one.unit / other.unit
    main = max(other.chosen, key=lambda candidate: candidate.room.area)
    scaled = replace(main, samples=main.samples * factor)
    level = [found.room for found in one.chosen if abs(found.room.floor - main.room.floor * factor) < 0.2]
    return sum(overlap(scaled, room) for room in level) > 0.8 and one.area < 2 * SAME_SCALE * other.area * factor**2
