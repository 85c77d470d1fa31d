"""Pairs a brief with the rooms that there really are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..brief import Brief, RoomBrief
from ..scene.room import Room
from .room_types import room_type_named, room_types

SPARE_ROOMS = ((3.0, "storage room"), (6.5, "bathroom"), (9.0, "home office"), (float("inf"), "bedroom"))
"""What a room of up to each area becomes, when neither the plan nor the prompt says."""


def match_rooms(brief: Brief, rooms: Sequence[Room]) -> dict[str, RoomBrief]:
    """A brief for every room, by the room's name. What was asked of a room that is missing goes to the largest."""
    matched: dict[str, RoomBrief] = {}
    waiting = sorted(brief.rooms, key=lambda wanted: -wanted.area)
    largest_first = sorted(rooms, key=lambda room: -room.area)
    own_types = {room.name: _type_of(room) for room in rooms}
    pairings = (
        lambda room, wanted: room.name.casefold() == wanted.name.casefold(),
        lambda room, wanted: own_types[room.name] == wanted.type,
        lambda room, wanted: _family(own_types[room.name]) == _family(wanted.type),
        lambda room, wanted: own_types[room.name] is None or (len(rooms) == 1 and _is_specific(brief, wanted)),
    )
    for suits in pairings:
        for wanted in list(waiting):
            room = next((room for room in largest_first if room.name not in matched and suits(room, wanted)), None)
            if room:
                matched[room.name] = wanted
                waiting.remove(wanted)
    forbidden = _forbidden(brief)
    for room in largest_first:
        if room.name not in matched:
            matched[room.name] = RoomBrief(
                room.name, own_types[room.name] or _spare_type(room, matched), room.area, closed=forbidden
            )
    for wanted in waiting if rooms else ():
        host = matched[largest_first[0].name]
        matched[largest_first[0].name] = replace(
            host, wishes=host.wishes + wanted.wishes, closed=host.closed | wanted.closed
        )
    return {room.name: matched[room.name] for room in rooms}


def _type_of(room: Room) -> str | None:
    named = room_type_named(re.findall(r"[^\W\d_]+", room.name))
    return named[0] if named and named[0] != "room" else None


def _family(room_type: str | None) -> str | None:
    return room_type and next((word for word in ("bedroom", "office", "shop") if word in room_type), room_type)


def _is_specific(brief: Brief, wanted: RoomBrief) -> bool:
    """Whether the prompt named the type, and so overrules the name of an only room."""
    return any(name in brief.prompt.casefold() for name in room_types()[wanted.type].names) and wanted.type != "room"


def _forbidden(brief: Brief) -> frozenset[str]:
    """What a prompt of one room rules out holds for the whole plan."""
    if len(brief.rooms) != 1 or brief.rooms[0].wishes:
        return frozenset()
    return brief.rooms[0].closed


def _spare_type(room: Room, matched: dict[str, RoomBrief]) -> str:
    if 6.5 < room.area < 16 and len(matched) > 1 and all(wanted.type != "kitchen" for wanted in matched.values()):
        return "kitchen"
    return next(name for limit, name in SPARE_ROOMS if room.area <= limit)
