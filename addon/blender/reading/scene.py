"""A scene as a layout: its rooms, and the furniture that already stands in them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import bpy
import numpy as np

from ...core.errors import RoomwrightError
from ...core.geometry import Array, contains, pose_matrix
from ...core.layout import Layout
from ...core.scene.architecture import Opening
from ...core.scene.room import Room
from ...core.scene.validation import HEIGHTS, LONGEST_SIDE
from ...core.sight import floor_points
from ...core.vocabulary import Vocabulary
from ..shell.tags import ROLE
from .bodies import Body, read_bodies
from .furniture import FITTING, Piece, depth_in, is_woodwork, loose_pieces, mesh_of, pieces_of, room_of
from .holes import laid_opening, with_opening
from .marks import mark_of
from .poses import placements_of, plain_name
from .soup import Soup, groups, normals_of
from .survey import Found, Survey

DETAILED = 2000
FINEST_BUILDING = 4e-4
"""Square metres a triangle: a detailed mesh that is finer than this on average is no wall or floor."""

NAMELESS = frozenset({"floor", "ground", "slab", "plane", "cube", "mesh", "object", "wall", "walls", "room", "shell"})


def read_scene(
    scene: bpy.types.Scene, ignore: Collection[bpy.types.Object] = (), vocabulary: Vocabulary | None = None
) -> Layout | None:
    """None if the scene holds no room. The vocabulary tells furniture's kind by its name."""
    bodies, built = read_bodies(scene, ignore)
    marked = [body for body in bodies if body.mark == "room" and ROLE not in body.source]
    if built and all(intact for _, intact in built) and not marked:
        rooms = _named([room for room, _ in built])
        building, pieces = [body for body in bodies if ROLE in body.source], []
    else:
        candidates = [body for body in bodies if _may_be_building(body)]
        if not candidates:
            return None
        soup = Soup(candidates)
        furniture = np.array([_is_cupboard(body, vocabulary) for body in candidates])
        if not (found := Survey(soup, ~furniture[soup.body]).rooms()):
            return None
        rooms = _named([_in_world(one, found, soup, built) for one in found])
        parts = np.concatenate([one.parts for one in found])
        indices = np.union1d(
            soup.body[np.isin(soup.island, parts)], np.flatnonzero([body in marked for body in candidates])
        )
        building = [candidates[index] for index in indices] + [body for body in bodies if ROLE in body.source]
        pieces = [piece for index in indices for piece in _built_in(soup, int(index), parts, rooms)]
    _check_scale(rooms)
    excluded = set(building)
    pieces += pieces_of([body for body in bodies if body not in excluded], building)
    standing = []
    for piece in pieces:
        mark = mark_of(piece.handle) if piece.handle else None
        if mark in ("door", "window"):
            room_openings = [(room, laid_opening(piece.mesh, room, mark)) for room in rooms]
            rooms = [with_opening(room, opening) if opening else room for room, opening in room_openings]
        elif not (room := room_of(piece.mesh, rooms)):
            continue
        elif mark == "furniture":
            standing.append((piece, room.name))
        elif opening := _stuck_on(piece, room):
            rooms[rooms.index(room)] = with_opening(room, opening)
        elif not is_woodwork(piece.mesh, room, rooms):
            standing.append((piece, room.name))
    listed = {piece for piece, _ in standing}
    fixed = [body.mesh for body in building] + [piece.mesh for piece in pieces if piece.handle and piece not in listed]
    corners = np.concatenate([mesh.vertices[mesh.triangles] for mesh in fixed])
    rooms = [replace(room, building=mesh_of(corners[_around(room, corners)])) for room in rooms]
    by_name = {room.name: room for room in rooms}
    return Layout(rooms, placements_of([(piece, by_name[name]) for piece, name in standing], vocabulary))


def _around(room: Room, corners: Array) -> Array:
    low = np.append(room.corners.min(axis=0), room.floor) - 0.5
    high = np.append(room.corners.max(axis=0), room.floor + room.height) + 0.5
    return ((corners.max(axis=1) > low) & (corners.min(axis=1) < high)).all(axis=1)


def _may_be_building(body: Body) -> bool:
    if body.is_fitting or body.mark:
        return body.mark == "room" and not body.is_fitting
    triangles = body.local.triangles
    return len(triangles) < DETAILED or normals_of(body.mesh.vertices[triangles])[1].mean() > FINEST_BUILDING


def _is_cupboard(body: Body, vocabulary: Vocabulary | None) -> bool:
    """Named as furniture and shaped like it. By shape alone, what reaches the ceiling would be wall."""
    if (
        body.mark
        or not vocabulary
        or not (kind := vocabulary.lookup(plain_name(body.owner.name)))
        or body.source != body.owner
    ):
        return False
    sides = np.sort(np.ptp(body.local.vertices, axis=0) * np.linalg.norm(body.matrix[:3, :3], axis=0))
    return bool(kind.size[2] > 1.2 and sides[0] < 1.0 and (sides[0] > 0.26 or len(body.local.faces) > 100))


def _in_world(one: Found, found: Sequence[Found], soup: Soup, built: Sequence[tuple[Room, bool]]) -> Room:
    """With the name that it was built under, or else one from its own floor object, such as "Kitchen floor"."""
    room = _with_passages(one.room, [other.room for other in found]).transformed(pose_matrix(soup.origin, 0))
    for before, intact in built:
        if abs(before.floor - room.floor) < 1 and contains(room.corners, floor_points(before, 20)).mean() > 0.5:
            return before if intact and abs(before.area - room.area) < 0.01 else replace(room, name=before.name)
    own = one.floor_body is not None and sum(other.floor_body == one.floor_body for other in found) == 1
    words = plain_name(soup.bodies[one.floor_body or 0].source.name).split() if own else []
    says_so = not {"floor", "room"}.isdisjoint(words) or any(word.endswith("room") for word in words)
    kept = [word for word in words if word not in NAMELESS or word == "room"] if says_so else []
    return replace(room, name=" ".join(kept) or "room")


def _with_passages(room: Room, rooms: Sequence[Room]) -> Room:
    """A missing wall that leads into another room is a way through."""

    def leads_indoors(opening: Opening) -> bool:
        beyond = opening.centre - 0.5 * room.nearest_wall(opening.centre).inward
        return any(abs(other.floor - room.floor) < 0.7 and contains(other.corners, beyond) for other in rooms)

    passages = [gap for gap in room.openings if gap.kind == "gap" and gap.bottom < 0.01 and leads_indoors(gap)]
    return replace(room, openings=tuple(replace(o, kind="door") if o in passages else o for o in room.openings))


def _named(rooms: Sequence[Room]) -> list[Room]:
    named: dict[str, Room] = {}
    for room in rooms:
        name, number = room.name, 1
        while name in named:
            name, number = f"{room.name} {number + 1}", number + 1
        named[name] = replace(room, name=name)
    return list(named.values())


def _check_scale(rooms: Sequence[Room]) -> None:
    for room in rooms:
        width, depth = np.ptp(room.corners, axis=0)
        if max(width, depth) > LONGEST_SIDE or room.height > HEIGHTS[1]:
            raise RoomwrightError(
                f"The room is {width:.0f} × {depth:.0f} m and {room.height:.0f} m high, which is too large to furnish. "
                "If it was modelled in centimetres, set Unit Scale to 0.01 in the scene's properties."
            )


def _built_in(soup: Soup, body: int, parts: Array, rooms: Sequence[Room]) -> Iterator[Piece]:
    """What of one building object stands in a room: a pillar, a beam, a step, or furniture joined into it."""
    members = np.flatnonzero(soup.body == body)
    corners, structural = soup.corners[members] + soup.origin, np.isin(soup.island[members], parts)
    depth = np.max([depth_in(room, corners.mean(axis=1)) for room in rooms], axis=0)
    slope = np.abs(soup.normal[members, 2])
    kept = structural & (depth > 0.08) & ((slope < 0.1) | (slope > 0.99))
    for island in groups(np.where(structural, -1, soup.island[members])):
        if structural[island[0]] or depth[island].max() < 0.003:
            continue
        if depth[island].min() > FITTING and np.ptp(corners[island, :, 2]) < 1.5:
            kept[island] = True
        else:
            mesh = mesh_of(corners[island])
            kept[island] = bool((room := room_of(mesh, rooms)) and not is_woodwork(mesh, room, rooms))
    return loose_pieces(soup.bodies[body].source.name, corners[kept], rooms)


def _stuck_on(piece: Piece, room: Room) -> Opening | None:
    """A door or window that is named as one and laid on an uncut wall."""
    noun = plain_name(piece.name).rpartition(" ")[2]
    if noun not in ("door", "window") or not (opening := laid_opening(piece.mesh, room, noun)):
        return None
    flat = depth_in(room, piece.mesh.vertices).max() < 0.2 and opening.width > 0.4
    uncut = len(with_opening(room, opening).openings) > len(room.openings)
    low, high = (bound[2] - room.floor for bound in piece.mesh.bounds)
    return opening if flat and uncut and (noun == "window" or (low < 0.1 and high > 1.7)) else None
