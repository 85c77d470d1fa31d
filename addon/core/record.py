"""The record: a JSON account of a scene, which is also how a floor plan is given. See docs/formats.md."""

import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from .assets import Mount
from .errors import RoomwrightError
from .files import MEGABYTE, read_json
from .geometry import Vec3, vec2, vec3
from .layout import EXISTING, Layout, Placement
from .room import LONGEST_SIDE, Opening, Room, check_near_origin, check_separate, validate_room
from .wishes import Constraint, Rule, Wish

FORMAT = 1
LARGEST_FILE = 50 * MEGABYTE
MOST_ROOMS = 200
MOST_OBJECTS = 20_000
SEEDS = range(-(2**63), 2**63)
USUAL_OPENINGS = {"door": (0.0, 2.05), "window": (0.9, 2.1), "gap": (0.0, Room.height)}
Json = dict[str, Any]
T = TypeVar("T")


@dataclass
class Record:
    prompt: str
    seed: int
    source: str
    layout: Layout
    notes: list[str] = field(default_factory=list)
    """Remarks on the run, such as why a source was chosen or which library files were skipped."""

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "prompt": self.prompt,
            "seed": self.seed,
            "source": self.source,
            "rooms": [_room_json(room) for room in self.layout.rooms],
            "objects": [placement_json(placement) for placement in self.layout.placements],
            "unmet": self.layout.unmet,
            "notes": self.notes,
        }

    def write(self, path: Path) -> None:
        """One line for each room and object, which keeps it readable and easy to compare."""
        fields = []
        for key, value in self.to_json().items():
            rows = [json.dumps(row, ensure_ascii=False) for row in value] if isinstance(value, list) else None
            text = "[\n  " + ",\n  ".join(rows) + "\n ]" if rows else json.dumps(value, ensure_ascii=False)
            fields.append(f' "{key}": {text}')
        path.write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8", errors="replace", newline="\n")


@dataclass(frozen=True)
class Entry:
    """An object as a record lists it, before its asset is found again."""

    wish: Wish
    asset: str
    position: Vec3
    yaw: float
    size: Vec3
    support: str
    part: int
    hangs: bool


@dataclass(frozen=True)
class StoredRecord:
    prompt: str
    seed: int
    source: str
    rooms: list[Room]
    entries: list[Entry]
    unmet: list[str]


def _rounded(values: Any) -> list[float]:
    return [round(float(value), 5) + 0.0 for value in values]


def _room_json(room: Room) -> Json:
    return {
        "name": room.name,
        "outline": [_rounded(point) for point in room.outline],
        "floor": round(room.floor, 5),
        "height": round(room.height, 5),
        "openings": [
            {"kind": o.kind, "from": _rounded(o.start), "to": _rounded(o.end)}
            | dict(zip(("bottom", "top"), _rounded((o.bottom, o.top)), strict=True))
            for o in room.openings
        ],
    }


def placement_json(placement: Placement) -> Json:
    wish, asset = placement.wish, placement.asset
    optional = {
        "part": placement.part,
        "hangs": placement.hangs,
        "constraints": [{"rule": c.rule.value, "target": c.target, "stated": c.stated} for c in wish.constraints],
        "wanted": wish.category != asset.kind.category and wish.category,
        "wanted_size": wish.size and list(wish.size),
        "colour": wish.colour and list(wish.colour),
        "mount": wish.mount,
        "variation": wish.variation,
        "credit": asset.credit and vars(asset.credit),
    }
    return {
        "name": placement.name,
        "category": asset.kind.category,
        "description": wish.description,
        "requested": wish.requested,
        "asset": asset.id,
        "position": _rounded(placement.position),
        "yaw": round(placement.yaw, 4) % 360,
        "size": _rounded(asset.size),
        "support": placement.support,
        "room": placement.room,
    } | {key: value for key, value in optional.items() if value}


def read_entry(data: Json) -> Entry:
    data = _given(data)
    asset, size = str(data.get("asset", "")), _numbers(data["size"], 3)
    # A record written by hand has no "room", and its sizes are the ones wanted.
    wanted_size = data.get("wanted_size") if "room" in data else size
    wish = Wish(
        name=str(data["name"]),
        category=str(data.get("wanted") or data["category"]),
        description=str(data.get("description", data["category"])),
        requested=bool(data.get("requested")),
        constraints=tuple(map(_read_constraint, _listed(data, "constraints"))),
        mount=Mount(data["mount"]) if "mount" in data else None,
        size=vec3(_numbers(wanted_size, 3)) if wanted_size else None,
        colour=vec3(_numbers(data["colour"], 3)) if "colour" in data else None,
        variation=int(data.get("variation", 0)),
        asset=None if asset.startswith(EXISTING) else asset or None,
    )
    position, (yaw,) = vec3(_numbers(data["position"], 3)), _numbers([data.get("yaw", 0)], 1)
    support = str(data.get("support", "floor"))
    return Entry(wish, asset, position, yaw, vec3(size), support, int(data.get("part", 0)), bool(data.get("hangs")))


def read_record(path: Path) -> StoredRecord:
    data = read_json(path, "a record", LARGEST_FILE)
    # First, since a later format may have no "rooms".
    if isinstance(data, dict) and data.get("format") not in (None, FORMAT, str(FORMAT)):
        raise RoomwrightError(
            f"{path} has format {data['format']!r:.20}, and this Roomwright reads format {FORMAT}. Upgrade Roomwright."
        )
    if not isinstance(data, dict) or not data.get("rooms") or not isinstance(data["rooms"], list):
        raise RoomwrightError(f'{path} is not a record or floor plan: it needs a list of "rooms".')
    return _explained(lambda data: _read_whole(_given(data), path), data, str(path))


def _read_whole(data: Json, path: Path) -> StoredRecord:
    listed_rooms, objects = _listed(data, "rooms", MOST_ROOMS), _listed(data, "objects", MOST_OBJECTS)
    rooms = [_explained(_read_room, room, f"{path}, room {n}") for n, room in enumerate(listed_rooms, 1)]
    rooms = _uniquely_named(rooms)
    if "source" not in data:  # rooms that were read from a scene may lie one within another
        check_separate(rooms)
    entries = [_explained(_checked_entry, entry, f"{path}, object {n}") for n, entry in enumerate(objects, 1)]
    if twice := [name for name, count in Counter(entry.wish.name for entry in entries).items() if count > 1]:
        raise ValueError(f"two objects are called “{twice[0][:60]}”")
    if (seed := int(data.get("seed") or 0)) not in SEEDS:
        raise ValueError("a seed has at most 18 digits")
    unmet = [str(line) for line in _listed(data, "unmet")]
    return StoredRecord(str(data.get("prompt", "")), seed, str(data.get("source", "")), rooms, entries, unmet)


def _checked_entry(data: Json) -> Entry:
    entry = read_entry(data)
    check_near_origin(entry.position)
    # The artist's own things may be flat, or as large as a landscape.
    for size in () if entry.asset.startswith(EXISTING) else filter(None, (entry.size, entry.wish.size)):
        if min(size) < 0 or not 0 < max(size) <= LONGEST_SIDE:
            raise ValueError(f"its size cannot be {list(size)}; give up to {LONGEST_SIDE:g} metres for each side")
    if entry.wish.colour and not 0 <= min(entry.wish.colour) <= max(entry.wish.colour) <= 1:
        raise ValueError(f"its colour cannot be {list(entry.wish.colour)}; each part runs from 0 to 1")
    if not 0 <= entry.part < MOST_OBJECTS or entry.wish.variation not in SEEDS:
        raise ValueError("its part or variation is out of range")
    return entry


def _read_constraint(data: Json) -> Constraint:
    if not isinstance(data["target"], str | None):
        raise ValueError("a constraint's target is a name or null")
    return Constraint(Rule(data["rule"]), data["target"], bool(data["stated"]))


def _given(data: Any) -> Json:
    """Programs write null for what they leave out."""
    if not isinstance(data, dict):
        raise ValueError(f"expected {{...}} and found {json.dumps(data)[:60]}")
    return {key: value for key, value in data.items() if value is not None}


def _listed(data: Json, key: str, most: int = MOST_OBJECTS) -> list[Any]:
    items = data.get(key) or []
    if not isinstance(items, list):
        raise ValueError(f'"{key}" must be a list')
    if len(items) > most:
        raise ValueError(f'"{key}" has {len(items):,} entries, and the limit is {most:,}')
    return items


def _explained(read: Callable[[Json], T], data: Json, where: str) -> T:
    try:
        return read(data)
    except KeyError as error:
        raise RoomwrightError(f'{where}: "{error.args[0]}" is missing.') from error
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise RoomwrightError(f"{where}: {error}.") from error


def _numbers(values: Any, count: int) -> list[float]:
    try:
        numbers = [float(value) for value in values] if isinstance(values, list) else []
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        wanted = "a number" if count == 1 else f"a list of {count} numbers"
        raise ValueError(f"expected {wanted} and found {json.dumps(values[0] if count == 1 else values)[:60]}")
    return numbers


def _read_room(data: Json) -> Room:
    data = _given(data)
    points = [vec2(_numbers(point, 2)) for point in _listed({"outline": data["outline"]}, "outline")]
    # Drawing programs repeat the first point at the end, not always exactly.
    sides = zip(points, points[1:] + points[:1], strict=True)
    outline = tuple(point for point, after in sides if math.dist(point, after) > 1e-6)
    (floor,), (height,) = _numbers([data.get("floor", 0.0)], 1), _numbers([data.get("height", Room.height)], 1)
    openings = tuple(map(_read_opening, _listed(data, "openings")))
    room = Room(str(data.get("name") or "room").strip(), outline, floor, height, openings)
    validate_room(room)
    return room


def _read_opening(data: Json) -> Opening:
    data = _given(data)
    kind = str(data["kind"]).strip().lower()
    if kind not in USUAL_OPENINGS:
        raise ValueError(f'an opening is a "door", a "window" or a "gap", not "{kind[:40]}"')
    usual = USUAL_OPENINGS[kind]
    bottom, top = _numbers([data.get("bottom", usual[0]), data.get("top", usual[1])], 2)
    start, end = (vec2(_numbers(data[key], 2)) for key in ("from", "to"))
    return Opening(cast(Literal["door", "window", "gap"], kind), start, end, bottom, top)


def _uniquely_named(rooms: list[Room]) -> list[Room]:
    named: dict[str, Room] = {}
    for room in rooms:
        options = (room.name, *(f"{room.name} {number}" for number in range(2, len(rooms) + 2)))
        name = next(option for option in options if option not in named)
        named[name] = replace(room, name=name)
    return list(named.values())
