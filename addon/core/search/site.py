"""What the search needs to know of a bare room, worked out once."""

from functools import cached_property

import numpy as np

from ..geometry import Array, contains, turn
from ..scene.architecture import Opening
from ..scene.room import Room
from ..wishes import DOOR, WINDOW
from .boxes import Boxes

GRID_POINTS = 400
FINEST_GRID = 0.2
CUPBOARD_AREA = 2.5


class Site:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.floor, self.ceiling = room.floor, room.floor + room.height
        self.span = float(np.sqrt(room.area))
        self.is_cupboard = room.area < CUPBOARD_AREA
        self.walls = Boxes.joined(
            [Boxes.at((w.start + w.end) / 2, self.floor, w.yaw, (w.length, 0, room.height)) for w in room.walls]
        )
        """As flat boxes that face the room, as are the openings."""
        self.openings = {
            DOOR: Boxes.joined([self._flat_box(door) for door in room.doors]),
            WINDOW: Boxes.joined([self._flat_box(window) for window in room.windows]),
        }
        self.gaps = Boxes.joined([self._flat_box(gap) for gap in room.openings if gap.kind == "gap"])

    def _flat_box(self, opening: Opening) -> Boxes:
        size = (opening.width, 0, opening.top - opening.bottom)
        return Boxes.at(opening.centre, self.floor + opening.bottom, self.room.nearest_wall(opening.centre).yaw, size)

    @cached_property
    def nooks(self) -> Array:
        """The corners that point outwards; all of them in a round room."""
        turns = (self.walls.yaw - np.roll(self.walls.yaw, 1)) % 360
        sharp = (turns > 30) & (turns < 180)
        return self.room.corners[sharp] if sharp.any() else self.room.corners

    @cached_property
    def bounds(self) -> Boxes:
        """The outline's box, square to the longest wall."""
        corners = turn(self.room.corners, -self.room.main_yaw)
        centre = turn((corners.min(axis=0) + corners.max(axis=0)) / 2, self.room.main_yaw)
        return Boxes.at(centre, self.floor, self.room.main_yaw, (*np.ptp(corners, axis=0), self.room.height))

    @cached_property
    def grid_step(self) -> float:
        return max(FINEST_GRID, self.span / GRID_POINTS**0.5)

    @cached_property
    def grid(self) -> Array:
        """Points all over the floor."""
        counts = (self.bounds.half[0] / self.grid_step).astype(int)
        x, y = np.meshgrid(*(np.arange(-count, count + 1) * self.grid_step for count in counts))
        points = self.bounds.world(x.ravel(), y.ravel())
        inside = contains(self.room.corners, points)
        return points[inside] if inside.any() else points

    @cached_property
    def middle(self) -> Array:
        """The centre of a rectangle, and of the roomiest part of anything else."""
        roominess = self.room.wall_distances(self.grid).min(axis=1)
        off_centre = np.linalg.norm(self.grid - self.grid.mean(axis=0), axis=1)
        return self.grid[np.argmax(roominess - 0.2 * off_centre)]
