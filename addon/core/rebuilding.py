"""Finds the assets of a stored record again."""

import numpy as np

from .compose.coloured import scaled
from .geometry import Array, contains
from .layout import EXISTING, Layout, Placement
from .record import StoredRecord
from .retrieval import Catalogue
from .scene.room import Room
from .shortfalls import from_sentences

SUNK = 0.05
"""How far under its floor a point may be and still belong to a room."""


def rebuild(stored: StoredRecord, catalogue: Catalogue) -> Layout:
    """An object that cannot be rebuilt goes into `unmet`, with all that stood on it."""
    layout = Layout(list(stored.rooms), shortfalls=from_sentences(stored.unmet))
    listed = {entry.wish.name for entry in stored.entries}
    names = {room.name for room in stored.rooms}
    standing = {"floor", "wall", "ceiling"}
    pending, parts = list(stored.entries), dict[str, int]()
    while ready := [entry for entry in pending if entry.support in standing or entry.support not in listed]:
        pending = [entry for entry in pending if entry.support not in standing and entry.support in listed]
        for entry in ready:
            asset = None if entry.asset.startswith(EXISTING) else catalogue.choose(entry.wish)
            if asset and entry.support in standing and entry.wish.name not in standing:
                room = entry.room if entry.room in names else room_at(stored.rooms, entry.position).name
                if stored.source == "compose":  # its boxes, not habit, gave each thing its size
                    asset = scaled(asset, max(entry.size) / max(asset.size))
                # A support that is rebuilt in another design may lack the drawer that held it.
                part = entry.part if entry.part < parts.get(entry.support, 1) else 0
                parts[entry.wish.name] = len(asset.parts)
                layout.placements.append(
                    Placement(entry.wish, asset, entry.position, entry.yaw, entry.support, room, part, entry.hangs)
                )
                standing.add(entry.wish.name)
    layout.shortfalls += [f"{name} could not be rebuilt from the record." for name in sorted(listed - standing)]
    return layout


def room_at(rooms: list[Room], point: Array | tuple[float, ...]) -> Room:
    """Returns the room that holds a point in space, or else the nearest. Of two that hold it, the upper one."""
    spot, z = np.asarray(point[:2]), point[2] + SUNK

    def distance(room: Room) -> float:
        across = 0 if contains(room.corners, spot) else room.wall_distances(spot).min()
        return float(across + max(room.floor - z, z - room.floor - room.height, 0))

    return min(rooms, key=lambda room: (distance(room), -room.floor))
