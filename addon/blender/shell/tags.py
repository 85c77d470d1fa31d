"""Custom properties by which a built room is known again."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict, replace

import bpy
import numpy as np

from ...core.errors import RoomwrightError
from ...core.geometry import Array, Vec2, transform, vec2
from ...core.mesh import Mesh
from ...core.room import Opening, Room
from ..meshes import read_mesh

ROLE = "roomwright_shell"
ROOM = "roomwright_room"
FINGERPRINT = "roomwright_shape"
STRUCTURE_ROLES = ("walls", "floor", "ceiling")


def tag_part(piece: bpy.types.Object, role: str) -> None:
    piece[ROLE] = role


def tag_room(piece: bpy.types.Object, room: Room, number: int) -> None:
    """`room` is in the object's own frame, and `number` is its place in the plan."""
    piece[ROOM], piece[FINGERPRINT] = json.dumps([number, asdict(room)]), _fingerprint(read_mesh(piece.data))


def tagged_rooms(pieces: Iterable[tuple[bpy.types.Object, Mesh, Array]]) -> list[tuple[Room, bool]]:
    """The rooms that objects were built for, and whether each is still as built.

    Each object comes with its evaluated mesh and its matrix into world metres.
    """
    by_room: dict[str, list[tuple[bpy.types.Object, Mesh, Array]]] = {}
    for piece, mesh, matrix in pieces:
        if ROOM in piece:
            by_room.setdefault(piece[ROOM], []).append((piece, mesh, matrix))
    found = []
    for members in by_room.values():
        frames = [matrix for piece, _, matrix in members if piece.get(ROLE) == "walls"]
        intact = all(
            _fingerprint(mesh) == piece.get(FINGERPRINT) and any(np.allclose(matrix, f, 0, 1e-4) for f in frames)
            for piece, mesh, matrix in members
        )
        number, room = _parse(members[0][0])
        for frame in frames or [members[0][2]]:
            upright = np.abs([*frame[2, :2], *frame[:2, 2]]).max() < 1e-5 and frame[2, 2] > 0
            found.append((number, transformed(room, frame), bool(intact and upright)))
    return [(room, intact) for _, room, intact in sorted(found, key=lambda one: one[0])]


def transformed(room: Room, matrix: Array) -> Room:
    """The room under a matrix that keeps it upright."""

    def moved(point: Vec2) -> Vec2:
        return vec2(transform(np.array([*point, 0.0]), matrix).round(5) + 0.0)

    def scaled(height: float) -> float:
        return round(float(height * matrix[2, 2]), 5)

    openings = tuple(
        Opening(o.kind, moved(o.start), moved(o.end), scaled(o.bottom), scaled(o.top)) for o in room.openings
    )
    floor = round(scaled(room.floor) + float(matrix[2, 3]), 5)
    return replace(
        room, outline=tuple(map(moved, room.outline)), floor=floor, height=scaled(room.height), openings=openings
    )


def _parse(piece: bpy.types.Object) -> tuple[int, Room]:
    try:
        number, fields = json.loads(piece[ROOM])
        return number, Room(**{**fields, "openings": tuple(Opening(**opening) for opening in fields["openings"])})
    except (ValueError, TypeError, KeyError) as error:
        raise RoomwrightError(f"The custom property “{ROOM}” of “{piece.name}” is damaged. Delete it.") from error


def _fingerprint(mesh: Mesh) -> str:
    return f"{zlib.crc32(mesh.vertices.tobytes()):08x} {len(mesh.faces)}"
