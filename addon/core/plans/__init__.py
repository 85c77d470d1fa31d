"""Floor plans from a brief: one room, or several joined by doors."""

import math
import random
from collections.abc import Sequence

from ..brief import Brief, RoomBrief
from ..errors import RoomwrightError
from ..geometry import Vec2
from ..scene.room import Room
from ..scene.validation import LONGEST_SIDE
from .bare import with_doors_and_windows
from .circulation import connect, is_hall
from .openings import with_openings
from .packing import WALL, Cell, pack

__all__ = ["plan_rooms", "with_doors_and_windows"]

LEAST_SIDE = 0.8
MOST_ROOMS = 100


def plan_rooms(brief: Brief, size: Vec2 | None, seed: int) -> list[Room]:
    """A room for each of the brief's, in its order, and then a hall if they need one.

    `size` is the width and depth of the one room, or of the whole plan. The plan starts at (0, 0).
    """
    _check(brief.rooms, size)
    rng = random.Random(f"plan {seed}")
    if len(brief.rooms) == 1:
        width, depth = size or brief.rooms[0].size or _proportioned(brief.rooms[0], rng)
        cells = [Cell(brief.rooms[0], -WALL / 2, -WALL / 2, width + WALL / 2, depth + WALL / 2)]
    else:
        cells = pack(connect(brief.rooms), size, rng)
        if size and min(min(cell.size) for cell in cells) < 1.0 + WALL:
            raise RoomwrightError(f"{len(brief.rooms)} rooms do not fit in {size[0]:g} × {size[1]:g} m.")
    order = {room.name: index for index, room in enumerate(brief.rooms)}
    return sorted(with_openings(cells, rng), key=lambda room: order.get(room.name, len(order)))


def _check(rooms: Sequence[RoomBrief], size: Vec2 | None) -> None:
    if not 1 <= len(rooms) <= MOST_ROOMS:
        raise RoomwrightError(f"A plan has from 1 to {MOST_ROOMS} rooms, not {len(rooms)}.")
    for width, depth in filter(None, [size, *(room.size for room in rooms)]):
        if not (LEAST_SIDE <= width <= LONGEST_SIDE and LEAST_SIDE <= depth <= LONGEST_SIDE):
            raise RoomwrightError(
                f"A room cannot be {width:g} × {depth:g} m: each side is from {LEAST_SIDE:g} to {LONGEST_SIDE:g} m."
            )
    for room in rooms:
        if not room.size and not LEAST_SIDE**2 <= room.area <= LONGEST_SIDE**2:
            raise RoomwrightError(
                f"The {room.name} cannot be {room.area:g} m²: "
                f"the limits are {LEAST_SIDE**2:g} and {LONGEST_SIDE**2:g} m²."
            )


def _proportioned(room: RoomBrief, rng: random.Random) -> Vec2:
    ratio = rng.uniform(2.0, 2.6) if is_hall(room) else rng.uniform(1.1, 1.35)
    depth = min(max(math.sqrt(room.area / ratio), LEAST_SIDE), LONGEST_SIDE)
    return round(min(room.area / depth, LONGEST_SIDE), 1), round(depth, 1)
