"""Doors and windows, from the holes in the faces along an outline."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from ...core.geometry import Array, vec2
from ...core.mesh import Mesh
from ...core.scene.architecture import Opening, Wall
from ...core.scene.room import Room
from ...core.scene.validation import OFF_WALL
from .soup import Soup, components, covered, groups

FLUSH = 0.004
PANELLING = 0.06
LEAST_HOLE = 0.25
WIDEST_DOOR = 2.5
"""A wider break with no lintel is a missing wall."""
MOST_LINES = 400


def find_openings(soup: Soup, room: Room, carriers: Array) -> tuple[list[Opening], Array]:
    """The openings, and the loose parts that make up the walls. `carriers` are those known to be wall."""
    low, high = room.corners.min(axis=0) - 0.5, room.corners.max(axis=0) + 0.5
    near = (soup.high[:, :2] > low).all(axis=1) & (soup.low[:, :2] < high).all(axis=1)
    near &= (soup.high[:, 2] > room.floor + 0.001) & (soup.low[:, 2] < room.floor + room.height - 0.001)
    near = np.flatnonzero(near & (np.abs(soup.normal[:, 2]) < 0.1))
    openings: list[Opening] = []
    parts = [np.empty(0, dtype=int)]
    for wall in room.walls:
        parallel = near[np.abs(soup.normal[near, :2] @ wall.inward) > 0.98]
        offsets = soup.corners[parallel, :, :2] - wall.start
        flat = np.stack([offsets @ wall.along, soup.corners[parallel, :, 2] - room.floor], axis=-1)
        ahead = (offsets @ wall.inward).mean(axis=1)
        beside = (flat[..., 0].max(axis=1) > 0.001) & (flat[..., 0].min(axis=1) < wall.length - 0.001)
        carried = np.isin(soup.island[parallel], carriers)
        solid = (
            beside & carried & (ahead > -FLUSH - np.abs(soup.normal[parallel, 2]) * room.height) & (ahead < PANELLING)
        )
        for island in np.unique(soup.island[parallel[beside & ~carried & (np.abs(ahead) < FLUSH)]]):
            if _is_infill(soup, int(island), wall, room, soup.body[parallel[solid]]):
                solid |= beside & (soup.island[parallel] == island) & (np.abs(ahead) < FLUSH)
        glass = beside & soup.glass[parallel] & (ahead > -0.5) & (ahead < 0.15)
        solid &= ~glass
        parts.append(soup.island[parallel[solid]])
        openings += _holes(room, wall, flat[solid], flat[glass])
    return openings, np.unique(np.concatenate(parts))


def laid_opening(mesh: Mesh, room: Room, kind: str) -> Opening | None:
    """The mesh's extent on the room's nearest wall, if it is at one."""
    low, high = mesh.bounds
    wall = room.nearest_wall((low + high)[:2] / 2)
    offsets = mesh.vertices[:, :2] - wall.start
    along, ahead = np.clip(offsets @ wall.along, 0, wall.length), offsets @ wall.inward
    bottom, top = np.clip((low[2] - room.floor, high[2] - room.floor), 0, room.height).tolist()
    if ahead.min() > OFF_WALL or ahead.max() < -OFF_WALL or min(np.ptp(along), top - bottom) < 0.1:
        return None
    start, end = (vec2(wall.start + wall.along * distance) for distance in (along.min(), along.max()))
    return Opening("door", start, end, 0.0, top) if kind == "door" else Opening("window", start, end, bottom, top)


def with_opening(room: Room, opening: Opening) -> Room:
    """It takes the place of any door or window that it overlaps."""
    wall = room.nearest_wall(opening.centre)

    def overlaps(other: Opening) -> bool:
        beside = np.linalg.norm(other.centre - opening.centre) < (other.width + opening.width) / 2 - 0.05
        level = other.bottom < opening.top and opening.bottom < other.top
        return bool(beside and level and other.kind != "gap" and room.nearest_wall(other.centre) is wall)

    return replace(room, openings=(*(other for other in room.openings if not overlaps(other)), opening))


def _is_infill(soup: Soup, island: int, wall: Wall, room: Room, wall_bodies: Array) -> bool:
    """Whether a loose part flush with the wall is more wall, as under a window, and not a leaf, pane or furniture."""
    members = np.flatnonzero(soup.island == island)
    ahead = (soup.corners[members, :, :2] - wall.start) @ wall.inward
    bottom, top = soup.island_low[island, 2] - room.floor, soup.island_high[island, 2] - room.floor
    if ahead.max() > PANELLING or (bottom < 0.1 and 1.8 < top < room.height - 0.03):
        return False
    floats = bottom > 0.1 and top < room.height - 0.03
    return not (floats and np.ptp(ahead) < 0.07 and soup.body[members[0]] not in wall_bodies)


def _holes(room: Room, wall: Wall, solid: Array, glass: Array) -> Iterator[Opening]:
    xs, zs = _lines(solid[..., 0], wall.length), _lines(solid[..., 1], room.height)
    empty = ~covered(solid, (xs[1:] + xs[:-1]) / 2, (zs[1:] + zs[:-1]) / 2)
    # Joints between boards, and the strip behind a skirting or a cornice, must not join two holes into one.
    empty &= (_run_lengths(empty, xs) > min(0.1, wall.length / 2)) & (_run_lengths(empty.T, zs).T > 0.22)
    cells = np.arange(empty.size).reshape(empty.shape)
    across, up = empty[1:] & empty[:-1], empty[:, 1:] & empty[:, :-1]
    labels = components(
        empty.size, np.append(cells[1:][across], cells[:, 1:][up]), np.append(cells[:-1][across], cells[:, :-1][up])
    )
    for members in groups(labels[cells[empty]]):
        columns, rows = np.unravel_index(cells[empty][members], empty.shape)
        start, end, bottom, top = xs[columns.min()], xs[columns.max() + 1], zs[rows.min()], zs[rows.max() + 1]
        if end - start < min(LEAST_HOLE, max(wall.length - 0.01, 0.12)) or top - bottom < LEAST_HOLE:
            continue
        probes = np.linspace(start, end, 9)[1:-1], np.linspace(bottom, top, 9)[1:-1]
        kind = _kind(end - start, bottom, top, room.height, covered(glass, *probes).mean() > 0.5)
        ends = (vec2(wall.start + wall.along * along) for along in (start, end))
        yield Opening(kind, next(ends), next(ends), 0.0 if kind == "door" else float(bottom), float(top))


def _kind(width: float, bottom: float, top: float, height: float, glazed: bool) -> Literal["door", "window", "gap"]:
    unroofed = top > height - 0.01
    if bottom < 0.21 and top > 1.6 and width > 0.5:
        if width > WIDEST_DOOR and (unroofed or glazed):
            return "window" if glazed else "gap"
        return "window" if glazed and unroofed else "door"
    return "gap" if unroofed and not glazed and (width > WIDEST_DOOR or not 0.21 < bottom < 1.8) else "window"


def _lines(values: Array, limit: float) -> Array:
    """Where the grid is cut: at every vertex, so that rectangular holes come out exact."""
    inner = np.unique(values[(values > 0.002) & (values < limit - 0.002)].round(4))
    inner = inner if len(inner) < MOST_LINES else np.linspace(0, limit, MOST_LINES)[1:-1]
    return np.concatenate([[0], inner, [limit]])


def _run_lengths(empty: Array, lines: Array) -> Array:
    """The length, along the first axis, of the empty run that each cell is in."""
    starts = np.maximum.accumulate(np.where(empty, lines[0], lines[1:, None]), axis=0)
    ends = np.minimum.accumulate(np.where(empty, lines[-1], lines[:-1, None])[::-1], axis=0)[::-1]
    return ends - starts
