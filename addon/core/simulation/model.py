"""A scene as rigid bodies. A body's links and their meshes are all in the body's own frame, in metres."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..assets import Joint
from ..geometry import Array, Vec3, pose_matrix
from ..mesh import Mesh
from ..scene.room import Room
from ..surfaces import Surface

WALL_THICKNESS = 0.05
FLOOR_THICKNESS = 0.2
WALL_COLOUR, FLOOR_COLOUR = (0.88, 0.86, 0.82, 1.0), (0.62, 0.5, 0.38, 1.0)
Colour = tuple[float, ...]


@dataclass(frozen=True)
class Block:
    """A box, which engines collide faster and more steadily than a mesh."""

    centre: Vec3
    size: Vec3
    yaw: float = 0.0
    colour: Colour | None = None
    """Only the room's blocks are seen."""


@dataclass(frozen=True, eq=False)
class Solid:
    """One rigid part's shapes and mass. Repeats of an asset share it."""

    looks: tuple[tuple[Mesh, Colour], ...]
    hulls: tuple[Mesh, ...]
    blocks: tuple[Block, ...]
    mass: float
    centre: Vec3
    inertia: Vec3


@dataclass(frozen=True)
class Link:
    name: str
    solid: Solid
    joint: Joint | None = None


@dataclass(frozen=True)
class Body:
    name: str
    category: str
    position: Vec3
    yaw: float
    size: Vec3
    links: tuple[Link, ...]
    """The fixed part first."""
    fixed: bool
    support: str
    surfaces: tuple[Surface, ...]
    """Their `part` is an index into `links`."""

    @property
    def matrix(self) -> Array:
        return pose_matrix(self.position, self.yaw)


@dataclass(frozen=True)
class World:
    rooms: list[Room]
    bodies: list[Body]


def room_blocks(room: Room) -> Iterator[Block]:
    """A floor slab, and walls that are open at doors and gaps. There is no ceiling, so that one can look in."""
    low, high = room.corners.min(axis=0) - 0.15, room.corners.max(axis=0) + 0.15
    (x, y), (width, depth) = (low + high) / 2, high - low
    yield Block((x, y, room.floor - FLOOR_THICKNESS / 2), (width, depth, FLOOR_THICKNESS), 0, FLOOR_COLOUR)
    for wall in room.walls:
        holes = [o for o in room.openings if o.kind != "window" and room.nearest_wall(o.centre) is wall]
        spans = [(sorted((np.array([o.start, o.end]) - wall.start) @ wall.along), o.top) for o in holes]
        for start, end in pairwise(sorted({0.0, wall.length, *(cut for span, _ in spans for cut in span)})):
            bottom = max((top for (a, b), top in spans if a < (start + end) / 2 < b), default=0.0)
            x, y = wall.start + wall.along * (start + end) / 2 - wall.inward * WALL_THICKNESS / 2
            size = (end - start, WALL_THICKNESS, room.height - bottom)
            if min(size) > 0.001:
                yield Block((x, y, room.floor + bottom + size[2] / 2), size, wall.yaw, WALL_COLOUR)


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.7g}" for value in values)


def xml_name(name: str) -> str:
    """XML cannot hold control characters even when escaped."""
    return re.sub(r"[\x00-\x1f]", "_", name)


def native_limits(joint: Joint) -> Array:
    """In radians or metres."""
    return np.radians(joint.limits) if joint.kind == "hinge" else np.array(joint.limits)
