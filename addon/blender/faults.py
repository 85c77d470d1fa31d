"""Finds physical faults from the triangles themselves, whoever placed them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product

import bpy  # noqa: F401  PyPI's bpy must load before mathutils can
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ..core.geometry import Array, contains
from ..core.jobs import Job, Progress, finish
from ..core.layout import Layout, Placement
from ..core.scene.room import Room
from ..core.search.boxes import Boxes, separations
from ..core.search.pieces import Piece, box_of
from ..core.search.site import Site
from ..core.search.space import doorways
from ..core.search.verdicts import broken_constraints, in_words
from ..core.wishes import WINDOW
from .reading.rays import indexed_tree

PLAY = 0.006
"""Things may sink into each other, or hover, by this much."""
WALL_PLAY = 0.012
RECESS = 0.4
MOST_PROBES = 3000


@dataclass(frozen=True)
class Fault:
    kind: str
    """"collision", "floating", "outside", "blocked door" or "unmet"."""
    objects: tuple[str, ...]
    message: str


class _Solid:
    def __init__(self, placement: Placement) -> None:
        self.placement, self.name = placement, placement.name
        self.is_rug = Piece.of(placement).is_rug
        mesh = placement.asset.mesh.transformed(placement.matrix)
        self.points, (self.low, self.high) = mesh.vertices, mesh.bounds

    @cached_property
    def tree(self) -> BVHTree:
        return self.shifted(np.zeros(3))

    def shifted(self, shift: Array) -> BVHTree:
        return indexed_tree(self.points + shift, self.placement.asset.mesh.triangles)

    def underside(self) -> Iterator[Vector]:
        """Points seen from below, since a flat base may touch far from any of its vertices."""
        for x, y in product(*np.linspace(self.low[:2], self.high[:2], 9)[1:-1].T):
            if (hit := self.tree.ray_cast((x, y, self.low[2] - 1), (0, 0, 1))[0]) is not None:
                yield hit

    def is_clear_of_walls(self, room: Room) -> bool:
        """A quick test, by the circle round it."""
        centre, radius = (self.low + self.high)[:2] / 2, np.linalg.norm((self.high - self.low)[:2]) / 2
        return bool(room.wall_distances(centre).min() > radius + WALL_PLAY and contains(room.corners, centre))

    def touches(self, other: "_Solid") -> bool:
        near = self.points[((self.points >= other.low - PLAY) & (self.points <= other.high + PLAY)).all(axis=1)]
        probes = chain(near[:: len(near) // MOST_PROBES + 1].tolist(), self.underside())
        return any(other.tree.find_nearest(point, PLAY)[0] is not None for point in probes)


def finding_faults(layout: Layout) -> Job[list[Fault]]:
    faults = []
    for room in layout.rooms:
        for fault in _room_faults(room, layout.placed_in(room)):
            faults += [fault] if fault else []
            yield Progress("Checking")
    return faults + [Fault("unmet", (), line) for line in layout.unmet if all(line != f.message for f in faults)]


def find_faults(layout: Layout) -> list[Fault]:
    return finish(finding_faults(layout))


def _room_faults(room: Room, placements: list[Placement]) -> Iterator[Fault | None]:
    """None is a pause for breath."""
    if not placements:
        return
    solids, boxes = list(map(_Solid, placements)), Boxes.joined(list(map(box_of, placements)))
    mine, theirs, gap = separations(boxes.with_heights(boxes.z - PLAY, boxes.top + PLAY), boxes, PLAY)
    pairs = [(solids[a], solids[b]) for a, b in zip(mine[gap < PLAY], theirs[gap < PLAY], strict=True) if a < b]
    for a, b in pairs:
        yield None
        if a.is_rug == b.is_rug and _collide(a, b):
            yield Fault("collision", (a.name, b.name), f"{a.name} and {b.name} run into each other.")
    held = _held(solids, pairs, room)
    for solid in solids:
        if solid not in held:
            yield Fault("floating", (solid.name,), f"{solid.name} rests on nothing.")
        if not _inside(solid, room):
            yield Fault("outside", (solid.name,), f"{solid.name} goes through a wall, the floor or the ceiling.")
    blocking, _, gap = separations(boxes, doorways(Site(room)))
    for index in sorted(set(blocking[gap < -2 * WALL_PLAY].tolist())):
        if not solids[index].is_rug:
            yield Fault("blocked door", (solids[index].name,), f"{solids[index].name} stands in a doorway.")
    for placement, constraint in broken_constraints(room, placements):
        yield Fault("unmet", (placement.name,), in_words(placement, constraint))


def _collide(a: _Solid, b: _Solid) -> bool:
    """They cross, and a small shift does not part them."""
    if (np.minimum(a.high, b.high) - np.maximum(a.low, b.low)).min() < PLAY:
        return False
    light, heavy = sorted((a, b), key=lambda solid: len(solid.points))
    shifts = np.concatenate([np.eye(3)[::-1], -np.eye(3)]) * PLAY
    return bool(a.tree.overlap(b.tree)) and all(light.shifted(shift).overlap(heavy.tree) for shift in shifts)


def _held(solids: list[_Solid], pairs: list[tuple[_Solid, _Solid]], room: Room) -> set[_Solid]:
    """Those that touch the room, directly or through others."""
    neighbours: dict[_Solid, list[_Solid]] = {solid: [] for solid in solids}
    for a, b in pairs:
        neighbours[a].append(b)
        neighbours[b].append(a)
    waiting = [solid for solid in solids if _touches_room(solid, room)]
    held = set(waiting)
    while waiting:
        holder = waiting.pop()
        for other in neighbours[holder]:
            if other not in held and (
                other.touches(holder) or holder.touches(other) or other.tree.overlap(holder.tree)
            ):
                held.add(other)
                waiting.append(other)
    return held


def _touches_room(solid: _Solid, room: Room) -> bool:
    if solid.low[2] <= room.floor + PLAY or solid.high[2] >= room.floor + room.height - WALL_PLAY:
        return True
    if solid.is_clear_of_walls(room):
        return False
    plan = solid.points[:, :2]
    return bool(room.wall_distances(plan).min() <= WALL_PLAY or not contains(room.corners, plan).all())


def _inside(solid: _Solid, room: Room) -> bool:
    if solid.low[2] <= room.floor - WALL_PLAY or solid.high[2] >= room.floor + room.height + WALL_PLAY:
        return False
    if solid.is_clear_of_walls(room):
        return True
    strays = solid.points[~contains(room.corners, solid.points[:, :2]), :2]
    strays = strays[room.wall_distances(strays).min(axis=1) > WALL_PLAY]
    windows = Site(room).openings[WINDOW] if len(strays) else None
    if windows:
        x, y = windows.local(strays[:, None])
        strays = strays[~((np.abs(x) <= windows.half[:, 0]) & (np.abs(y) <= RECESS)).any(axis=1)]
    return not len(strays)
