"""Floor plans from a brief: one room, several joined by doors, or storeys joined by stairs."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from ..brief import Brief, RoomBrief
from ..errors import RoomwrightError
from ..geometry import Vec2, pose_matrix
from ..scene.room import Room
from ..scene.validation import LONGEST_SIDE
from .bare import with_doors_and_windows
from .circulation import connect, is_hall
from .openings import with_openings
from .packing import WALL, Cell, pack
from .programme import Programme, programme_of
from .shaping import ALLOWANCES, box_for, needs_shaping, shaped
from .storeys import Stairwell
from .stretching import Stretcher, with_total_area

__all__ = ["plan_rooms", "with_doors_and_windows"]

LEAST_SIDE = 0.8
MOST_ROOMS = 100


def plan_rooms(brief: Brief, size: Vec2 | None, seed: int) -> list[Room]:
    """Returns a room for each of the brief's, in its order, and then the halls and others that they need.

    `size` is the width and depth of the one room, or of the whole plan. The plan starts at (0, 0), bays aside.
    What does not fit is left out, for `unmet_by` to report.
    """
    size = size or brief.size
    _check(brief.rooms, size)
    rng, programme = random.Random(f"plan {seed}"), programme_of(brief)
    storeys = {number: [_sized(room, programme, seed) for room in rooms] for number, rooms in programme.storeys.items()}
    programme, first = replace(programme, storeys=storeys), next(iter(storeys.values()))
    stairwell = Stairwell(brief, programme, size, rng) if len(storeys) > 1 else None
    if stairwell:
        cells = stairwell.cells
    elif len(first) == 1:
        width, depth = size or first[0].size or _proportioned(first[0], programme, rng)
        cells = [Cell(first[0], -WALL / 2, -WALL / 2, width + WALL / 2, depth + WALL / 2)]
    else:
        cells = pack(with_total_area(connect(first), 0.92 * brief.area if brief.area else None), size, rng)
    if size and len(cells) > 1 and min(min(cell.size) for cell in cells) < 1.0 + WALL:
        raise RoomwrightError(f"{len(brief.rooms)} rooms do not fit in {size[0]:g} × {size[1]:g} m.")
    landings = {
        cell.room.name: programme.namer.unique(_beyond_stairs(cell.room))
        for cell in cells
        if cell.room.architecture.stairs
    }
    state, stretcher = (
        rng.getstate(),
        Stretcher(cells, stairwell.fixed if stairwell else [c for c in cells if c.room.size]),
    )
    rooms = _rooms(cells, programme, stairwell, landings, rng)
    area = None if size else brief.area or (first[0].area if len(cells) == 1 and first[0].area_is_stated else None)
    for _ in range(4 if area else 0):
        found = sum(room.area for room in rooms) if brief.area else rooms[0].area
        if not area or abs(found / area - 1) < 0.003:
            break
        # Shaping adds and takes floor, by an amount that is known only once it is done.
        boxes = sum((cell.size[0] - WALL) * (cell.size[1] - WALL) for cell in cells)
        cells = stretcher.to_area(boxes * area / found)
        rng.setstate(state)
        rooms = _rooms(cells, programme, stairwell, landings, rng)
    order = {room.name: index for index, room in enumerate(brief.rooms)}
    return sorted(_from_the_ground(rooms, stairwell is None), key=lambda room: order.get(room.name, len(order)))


def _beyond_stairs(room: RoomBrief) -> str:
    return "hall" if room.architecture.stairs == "down" else "landing"


def _rooms(
    cells: Sequence[Cell],
    programme: Programme,
    stairwell: Stairwell | None,
    landings: dict[str, str],
    rng: random.Random,
) -> list[Room]:
    briefs = {cell.room.name: cell.room for cell in cells}
    deferred = {name for name, room in briefs.items() if needs_shaping(room) or name in programme.mezzanines}
    if stairwell:
        storeys = stairwell.rooms(cells, deferred, rng)
    else:
        storeys = [[replace(room, storey=max(*programme.storeys, 0)) for room in with_openings(cells, rng, deferred)]]
    for rooms in storeys:
        for index, room in enumerate(list(rooms)):
            if room.name in deferred:
                others = rooms[:index] + rooms[index + 1 :]
                made = shaped(
                    room,
                    briefs[room.name],
                    programme.mezzanines.get(room.name),
                    others,
                    rng,
                    landings.get(room.name, ""),
                )
                rooms[index] = made[0]
                rooms += made[1:]
    return [room for rooms in storeys for room in rooms]


def _from_the_ground(rooms: list[Room], has_no_basement: bool) -> list[Room]:
    """Returns the rooms raised so that stairs which lead down from one of them end on the ground."""
    lowest = min(rooms, key=lambda room: room.floor)
    if lowest.floor == 0 or not has_no_basement:
        return rooms
    lift = pose_matrix((0, 0, -lowest.floor), 0)
    return [replace(room.transformed(lift), storey=room.storey - lowest.storey) for room in rooms]


def _sized(room: RoomBrief, programme: Programme, seed: int) -> RoomBrief:
    """Among other rooms, one that needs a certain area or length is given a size, which packing then keeps."""
    alone = sum(map(len, programme.storeys.values())) == 1
    asked = room.architecture
    if alone or room.size:
        return room
    if not (room.area_is_stated or room.name in programme.mezzanines or (asked.stairs and len(programme.storeys) == 1)):
        return replace(room, area=room.area * ALLOWANCES.get(asked.shape or "", 1))
    return replace(room, size=_proportioned(room, programme, random.Random(f"{room.name} {seed}")))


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


def _proportioned(room: RoomBrief, programme: Programme, rng: random.Random) -> Vec2:
    ratio = rng.uniform(2.0, 2.6) if is_hall(room) else rng.uniform(1.1, 1.35)
    if needs_shaping(room) or room.name in programme.mezzanines:
        return box_for(room, programme.mezzanines.get(room.name), ratio)
    depth = min(max(math.sqrt(room.area / ratio), LEAST_SIDE), LONGEST_SIDE)
    if room.area_is_stated:
        return round(min(room.area / round(depth, 1), LONGEST_SIDE), 2), round(depth, 1)
    return round(min(room.area / depth, LONGEST_SIDE), 1), round(depth, 1)
