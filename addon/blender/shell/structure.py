"""Walls with holes, floor and ceiling. Each room owns the half of a shared wall that faces it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from mathutils.geometry import tessellate_polygon

from ...core.assets import Material, Part
from ...core.geometry import Array, contains, segment_distance, signed_area
from ...core.mesh import Mesh
from ...core.scene.architecture import Opening, Wall
from ...core.scene.room import Room
from ...kit.palette import material
from ...kit.shapes import ring
from .finishes import Finishes

OUTER_WALL = 0.2
THINNEST = 0.002
WIDEST_PARTITION = 0.6
DADO_HEIGHT = 1.2
OUTSIDE = material("paint", "cfcbc2", roughness=0.9)
TOPS = {"wall": "4a4845", "door": "d9d2c4", "window": "a9cdea"}
"""The walls' top, which the ceiling hides from inside, draws the floor plan for a view from above."""

Piece = tuple[Material, Mesh, Array]
"""A mesh with its material and texture coordinates."""


def assemble(pieces: Sequence[Piece]) -> Part | None:
    if not pieces:
        return None
    materials = tuple(dict.fromkeys(piece[0] for piece in pieces))
    indices = np.repeat([materials.index(piece[0]) for piece in pieces], [len(piece[1].faces) for piece in pieces])
    texture = np.concatenate([piece[2] for piece in pieces])
    return Part("Shell", Mesh.joined([piece[1] for piece in pieces]), materials, indices, texture)


@dataclass(frozen=True, eq=False)
class Hole:
    """An opening on its wall. Its frame has X along the wall from its middle, Y into the room, and Z from the floor."""

    opening: Opening
    wall: Wall
    start: float
    end: float
    top: float
    floor: float
    depth: float
    """Of this room's share of the wall."""
    leads_indoors: bool
    carries_leaf: bool
    """Of two rooms that share an opening, only one builds what closes it."""

    @property
    def is_door(self) -> bool:
        return self.opening.kind == "door"

    @property
    def width(self) -> float:
        return self.end - self.start

    @property
    def frame(self) -> Array:
        matrix = np.eye(4)
        matrix[:2, 0], matrix[:2, 1] = self.wall.along, self.wall.inward
        matrix[:3, 3] = *(self.wall.start + self.wall.along * (self.start + self.end) / 2), self.floor
        return matrix


class Structure:
    def __init__(self, room: Room, rooms: Sequence[Room]) -> None:
        self.room = room
        low, high = room.corners.min(axis=0) - 1, room.corners.max(axis=0) + 1
        self._neighbours = [
            other
            for other in rooms
            if other is not room
            and abs(other.floor - room.floor) < min(room.height, other.height)
            and (other.corners.max(axis=0) > low).all()
            and (other.corners.min(axis=0) < high).all()
        ]
        self._earlier = [other.name for other in rooms[: rooms.index(room)]]
        self._depths = np.array([self._depth(wall) for wall in room.walls])
        self._outer = self._offset(self._depths)
        # Where a plan leaves no gap between two rooms, each wall's face stands just inside its outline.
        self._inner = self._offset(np.minimum(self._depths - THINNEST, 0))
        self.holes = [hole for opening in room.openings if (hole := self._hole(opening))]

    def holes_in(self, wall: Wall) -> list[Hole]:
        return sorted((hole for hole in self.holes if hole.wall is wall), key=lambda hole: hole.start)

    def walls(self, finishes: Finishes) -> Part | None:
        feature = max(self.room.walls, key=lambda wall: (not self.holes_in(wall), round(wall.length, 3)))
        pieces = []
        for index, wall in enumerate(self.room.walls):
            pieces += self._wall(index, finishes.feature_wall if wall is feature else finishes.wall, finishes.dado)
        return assemble(pieces)

    def floor(self, finishes: Finishes) -> Part | None:
        mesh = _cap(self._outer, self.room.floor)
        grain = max(self.room.walls, key=lambda wall: round(wall.length, 3)) if not self._neighbours else None
        axes = np.array([grain.along, grain.inward]) if grain else np.eye(2)
        return assemble([(finishes.floor, mesh, ring(self._outer @ axes.T, 0))])

    def ceiling(self, finishes: Finishes) -> Part | None:
        mesh = _cap(self._inner, self.room.floor + self.room.height).flipped()
        return assemble([(finishes.ceiling, mesh, mesh.vertices)])

    def _depth(self, wall: Wall) -> float:
        """Half the gap to the nearest room behind the wall, or an outer wall's thickness."""
        gaps = [gap for gap in self.room.openings if gap.kind == "gap" and self.room.nearest_wall(gap.centre) is wall]
        if any(gap.width > wall.length - 0.01 and gap.bottom == 0 for gap in gaps):
            return 0.0
        depth = OUTER_WALL
        for other in self._neighbours:
            for facing in other.walls:
                ends = np.array([facing.start, facing.end]) - wall.start
                along, behind = ends @ wall.along, -ends @ wall.inward
                if facing.inward @ wall.inward > -0.5 or behind.min() < -0.01 or behind.min() > WIDEST_PARTITION:
                    continue
                overlap = min(along.max(), wall.length) - max(along.min(), 0)
                if overlap > -OUTER_WALL:
                    half = max(float(behind.min()), 0) / 2
                    depth = half if overlap > 0 and depth == OUTER_WALL else min(depth, half)
        return depth

    def _offset(self, depths: Array) -> Array:
        """The outline with each wall moved outwards by its depth, mitred at the corners."""
        after = -np.array([wall.inward for wall in self.room.walls])
        before, depths_before = np.roll(after, 1, axis=0), np.roll(depths, 1)
        sine = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
        bends = np.abs(sine) > 0.2
        mitre = (depths_before[:, None] * after - depths[:, None] * before)[:, ::-1] * (1, -1)
        straight = (before + after) / 2 * np.minimum(depths, depths_before)[:, None]
        return self.room.corners + np.where(bends[:, None], mitre / np.where(bends, sine, 1)[:, None], straight)

    def _hole(self, opening: Opening) -> Hole | None:
        wall = self.room.nearest_wall(opening.centre)
        start, end = np.clip(
            np.sort((np.array([opening.start, opening.end]) - wall.start) @ wall.along), 0, wall.length
        )
        top = min(opening.top, self.room.height)
        if end - start < 0.15 or top - opening.bottom < 0.15:
            return None
        depth = float(self._depths[self.room.walls.index(wall)])
        beyond = opening.centre - wall.inward * (2 * depth + 0.05)
        other = next((other for other in self._neighbours if contains(other.corners, beyond)), None)
        twinned = other and any(segment_distance(beyond, twin.start, twin.end) < 0.2 for twin in other.openings)
        leaf = not (other and twinned) or other.name in self._earlier
        return Hole(opening, wall, float(start), float(end), top, self.room.floor, depth, bool(other), leaf)

    def _wall(self, index: int, paint: Material, dado: Material | None) -> list[Piece]:
        wall, height = self.room.walls[index], self.room.height
        holes, after = self.holes_in(wall), (index + 1) % len(self._outer)
        cuts = np.unique([0, wall.length, *(end for hole in holes for end in (hole.start, hole.end))])
        levels = [0, height, *(z for hole in holes for z in (hole.opening.bottom, hole.top))]
        heights = np.unique([*levels, *([min(DADO_HEIGHT, height)] if dado else [])])
        depth = self._depths[index]
        inner, outer = (
            wall.start + cuts[:, None] * wall.along - wall.inward * d for d in (min(depth - THINNEST, 0), depth)
        )
        inner[[0, -1]], outer[[0, -1]] = self._inner[[index, after]], self._outer[[index, after]]
        plan = np.stack([inner, outer])[:, :, None].repeat(len(heights), axis=2)
        points = np.concatenate([plan, np.broadcast_to((self.room.floor + heights)[:, None], (*plan.shape[:3], 1))], -1)
        ids = np.arange(points.size // 3).reshape(points.shape[:3])

        x, z = (cuts[1:] + cuts[:-1]) / 2, (heights[1:] + heights[:-1]) / 2
        filled, tops = np.ones((len(x), len(z)), dtype=bool), np.full(len(x), TOPS["wall"])
        for hole in holes:
            across = (hole.start < x) & (x < hole.end)
            filled &= ~np.outer(across, (hole.opening.bottom < z) & (z < hole.top))
            tops[across] = TOPS.get(hole.opening.kind, TOPS["wall"])
        # The neighbouring walls and the floor cover the ends and the foot.
        around = np.pad(np.pad(filled, ((1, 1), (1, 0)), constant_values=True), ((0, 0), (0, 1)))
        faces: dict[Material, list[list[int]]] = {}
        for column, row in np.argwhere(filled):
            face = dado if dado and z[row] < DADO_HEIGHT else paint
            loop = ids[:, column + np.array([0, 0, 1, 1]), row + np.array([0, 1, 1, 0])]
            faces.setdefault(face, []).append(loop[0].tolist())
            faces.setdefault(OUTSIDE, []).append(loop[1, ::-1].tolist())
            for edge, (right, up) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
                if not around[column + 1 + right, row + 1 + up]:
                    finish = material("paint", tops[column], roughness=0.9) if row + up == len(z) else face
                    faces.setdefault(finish, []).append([*loop[:, edge], *loop[::-1, (edge + 1) % 4]])
        vertices = points.reshape(-1, 3)
        offsets = vertices[:, :2] - wall.start
        texture = np.column_stack([offsets @ wall.along, vertices[:, 2] - self.room.floor, offsets @ wall.inward])
        pieces = []
        for finish, quads in faces.items():
            used, renumbered = np.unique(quads, return_inverse=True)
            pieces.append((finish, Mesh(vertices[used], renumbered.reshape(-1, 4)), texture[used]))
        return pieces


def _cap(outline: Array, z: float) -> Mesh:
    """A flat polygon that faces up."""
    points = ring(outline, z)
    triangles = [t if signed_area(outline[list(t)]) > 0 else t[::-1] for t in tessellate_polygon([points.tolist()])]
    return Mesh.of_triangles(points, np.array(triangles))
