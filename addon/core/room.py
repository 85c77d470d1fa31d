"""A room as the search sees it: an outline, a height and openings, in world metres."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from .geometry import Array, Vec2, contains, cross, crosses_itself, segment_distance, signed_area, yaw_facing

MOST_CORNERS = 500
MOST_OPENINGS = 500
FURTHEST = 20_000.0
"""Metres from the origin. There Blender's coordinates come in steps of 2 mm."""
LONGEST_SIDE = 200.0
HEIGHTS = (1.0, 30.0)
LEAST_AREA = 0.25
OFF_WALL = 0.3
MOST_OVERLAP = 0.1
"""The share of a room that may lie in another, since drawn plans are not exact."""


@dataclass(frozen=True)
class Opening:
    kind: Literal["door", "window", "gap"]
    """A gap is a stretch of the outline that has no wall, as in a set left open for the camera."""
    start: Vec2
    end: Vec2
    bottom: float
    """Above the room's floor, as is `top`."""
    top: float

    @property
    def centre(self) -> Array:
        return np.add(self.start, self.end) / 2

    @property
    def width(self) -> float:
        return float(np.linalg.norm(np.subtract(self.end, self.start)))


@dataclass(frozen=True, eq=False)
class Wall:
    """One edge of an anticlockwise outline."""

    start: Array
    end: Array

    @cached_property
    def length(self) -> float:
        return float(np.linalg.norm(self.end - self.start))

    @cached_property
    def along(self) -> Array:
        return (self.end - self.start) / self.length

    @cached_property
    def inward(self) -> Array:
        return np.array([-self.along[1], self.along[0]])

    @cached_property
    def yaw(self) -> float:
        """The yaw of something that stands with its back to this wall."""
        return float(yaw_facing(self.inward))


@dataclass(frozen=True)
class Room:
    name: str
    """Unique in its plan: "bedroom 2"."""
    outline: tuple[Vec2, ...]
    """The walls' inner face, in either direction."""
    floor: float = 0.0
    height: float = 2.7
    openings: tuple[Opening, ...] = ()

    @cached_property
    def corners(self) -> Array:
        """The outline, anticlockwise."""
        points = np.array(self.outline, dtype=float)
        return points if signed_area(points) > 0 else points[::-1]

    @cached_property
    def walls(self) -> tuple[Wall, ...]:
        return tuple(map(Wall, self.corners, np.roll(self.corners, -1, axis=0)))

    @cached_property
    def main_yaw(self) -> float:
        """The yaw that is square to the longest wall."""
        return max(self.walls, key=lambda wall: round(wall.length, 3)).yaw

    @property
    def area(self) -> float:
        return signed_area(self.corners)

    @property
    def doors(self) -> list[Opening]:
        return [opening for opening in self.openings if opening.kind == "door"]

    @property
    def windows(self) -> list[Opening]:
        return [opening for opening in self.openings if opening.kind == "window"]

    def wall_distances(self, points: Array) -> Array:
        """(..., walls) distances from points (..., 2)."""
        return segment_distance(points[..., None, :], self.corners, np.roll(self.corners, -1, axis=0))

    def nearest_wall(self, point: Array) -> Wall:
        return self.walls[int(self.wall_distances(point).argmin())]


def validate_room(room: Room) -> None:
    """Raises ValueError, saying what makes it impossible."""
    if not 3 <= len(room.outline) <= MOST_CORNERS:
        raise ValueError(f"an outline has from 3 to {MOST_CORNERS} corners, not {len(room.outline)}")
    if len(room.openings) > MOST_OPENINGS:
        raise ValueError(f"it has {len(room.openings)} openings, and the limit is {MOST_OPENINGS}")
    check_near_origin([room.floor, *np.ravel(room.outline)])
    if (span := np.ptp(room.corners, axis=0).max()) > LONGEST_SIDE:
        raise ValueError(f"the outline spans {span:g} m, and the limit is {LONGEST_SIDE:g} m; give lengths in metres")
    if crosses_itself(room.corners) or _winds_wrongly(room.corners):
        raise ValueError("the outline crosses itself; list its corners in order round the room")
    if room.area < LEAST_AREA:
        raise ValueError(f"the outline encloses {room.area:g} m², and a room needs at least {LEAST_AREA:g} m²")
    if not HEIGHTS[0] <= room.height <= HEIGHTS[1]:
        raise ValueError(f"a room is from {HEIGHTS[0]:g} to {HEIGHTS[1]:g} m high, not {room.height:g}")
    for opening in room.openings:
        where = f"the {opening.kind} from {list(opening.start)} to {list(opening.end)}"
        check_near_origin([*opening.start, *opening.end, opening.top])
        if opening.width < 0.05 or not 0 <= opening.bottom < min(opening.top, room.height):
            raise ValueError(f"{where} has no width or no height within the wall")
        if room.wall_distances(np.array([opening.start, opening.centre, opening.end])).min(axis=1).max() > OFF_WALL:
            raise ValueError(f"{where} does not lie on a wall")


def check_near_origin(coordinates: Sequence[float]) -> None:
    if (furthest := max(map(abs, coordinates))) > FURTHEST:
        raise ValueError(f"it lies {furthest:g} m from the origin, and the limit is {FURTHEST:g} m")


def check_separate(rooms: Sequence[Room]) -> None:
    """Raises ValueError if two rooms share floor. One may be above another."""
    shares = np.stack(np.meshgrid(*[(np.arange(12) + 0.5) / 12] * 2), axis=-1).reshape(-1, 2)
    lows = np.array([(*room.corners.min(axis=0), room.floor) for room in rooms])
    highs = np.array([(*room.corners.max(axis=0), room.floor + room.height) for room in rooms])
    for room, low, high in zip(rooms, lows, highs, strict=True):
        grid = low[:2] + shares * (high - low)[:2]
        inside = grid[contains(room.corners, grid)]
        near = (np.minimum(highs, high) - np.maximum(lows, low) > (0, 0, HEIGHTS[0])).all(axis=1)
        for other in (rooms[index] for index in np.flatnonzero(near)):
            if other is not room and contains(other.corners, inside).sum() > MOST_OVERLAP * len(inside):
                raise ValueError(f"“{room.name}” overlaps “{other.name}”; give all the outlines in one frame")


def _winds_wrongly(corners: Array) -> bool:
    """An outline that crosses itself just at a corner, or goes round twice, encloses some floor other than once."""
    ends = np.roll(corners, -1, axis=0)
    aside = (ends - corners)[:, ::-1] * (1e-6, -1e-6)
    middles = corners + 0.47 * (ends - corners)  # off the very middle, where another corner is most likely
    points = np.concatenate([middles + aside, middles - aside])[:, None]
    before, after = corners - points, ends - points
    turns = np.rint(np.arctan2(cross(before, after), (before * after).sum(axis=-1)).sum(axis=1) / (2 * np.pi))
    return not np.isin(turns, (0, 1)).all()
