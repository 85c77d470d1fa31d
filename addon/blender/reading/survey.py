"""Finds rooms: areas of floor with headroom that walls close in, or failing those, a floor with walls missing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...core.geometry import Array, contains, segment_distance, signed_area, vec2
from ...core.scene.room import Room
from .holes import find_openings
from .levels import Level, find_levels
from .regions import Extent, Region, enclosed, hull
from .soup import Soup
from .walls import LOWEST_WALL, Walls, upright_faces, walls_on

USUAL_HEIGHT = 2.7
LEAST_SEALED_AREA = 4.5
"""A smaller box with no door or window is a thing, such as the default cube, and not a room."""
BARE_FLOOR_AREA = (3.9, 900.0)


@dataclass(frozen=True, eq=False)
class Found:
    room: Room
    """In the soup's coordinates, as yet with no name."""
    samples: Array
    parts: Array
    """The loose parts that are its walls, floor and ceiling."""
    floor_body: int | None
    walled: float
    """The share of its outline that has a wall."""


class Survey:
    def __init__(self, soup: Soup, may_be_wall: Array) -> None:
        self._soup, self._levels = soup, find_levels(soup)
        self._faces = upright_faces(soup, may_be_wall)
        lying = np.flatnonzero(np.abs(soup.normal[:, 2]) > 0.3)
        wide = np.bincount(soup.island[lying], soup.area[lying])[soup.island[lying]] > 1.5
        self._lying = np.union1d(lying[wide], np.concatenate([lying[:0], *(level.triangles for level in self._levels)]))
        self._overhead = soup.tree(self._lying)

    def rooms(self) -> list[Found]:
        found: list[Found] = []
        partly_open: list[tuple[Level, Walls]] = []
        for level in self._levels:
            if not any(_holds(other.room, level.points[:: 1 + len(level.points) // 50], level.z) for other in found):
                walls = walls_on(level, self._faces, self._levels)
                closed = [region for region in enclosed(walls.barriers()) if level.covers(region.samples).mean() > 0.8]
                self._accept(found, level, walls, closed, 0.0)
                partly_open.append((level, walls))
        for level, walls in partly_open:
            if self._stands_on(walls, level) and not _is_open_ground(level, walls):
                regions = [one for one in enclosed(walls.barriers(), level.extent()) if one.area > (6 if found else 3)]
                self._accept(found, level, walls, regions, 0.6 if found else 0.2)
        for level, walls in partly_open:
            if not found and self._stands_on(walls, level) and _is_open_ground(level, walls):
                around = Extent.within(hull(walls.segments.reshape(-1, 2)))
                self._accept(found, level, walls, enclosed(walls.barriers(), around), 0.4)
        for level, walls, regions in () if found else self._last_resorts():
            self._accept(found, level, walls, regions, 0.0)
            if found:
                break
        found = [one for one in found if one.room.openings or one.room.area >= LEAST_SEALED_AREA] or found
        return sorted(found, key=lambda one: (round(one.room.floor), -round(one.room.area, 2), one.room.outline[0]))

    def _stands_on(self, walls: Walls, level: Level) -> bool:
        """Not so for the top of a bed that is pushed against them, but so for an upper floor."""
        return (
            len(walls.islands) > 0
            and not 0.35 < level.z - np.median(self._soup.island_low[walls.islands, 2]) < LOWEST_WALL
        )

    def _last_resorts(self) -> Iterator[tuple[Level, Walls, list[Region]]]:
        """Walls with no floor, then a floor with no walls."""
        soup = self._soup
        if self._faces:
            widest = max(self._faces, key=lambda face: soup.area[face.triangles].sum())
            feet = np.concatenate([face.triangles for face in self._faces])
            level = Level(soup, float(widest.flat[..., 1].min()), feet)
            walls = walls_on(level, self._faces, self._levels)
            yield level, walls, enclosed(walls.barriers())
        for level in self._levels:
            parts = np.unique(soup.island[level.triangles])
            thin = parts[(soup.island_high - soup.island_low)[parts, 2] < 0.5]
            level = Level(soup, level.z, level.triangles[np.isin(soup.island[level.triangles], thin)])
            own = np.isin(soup.body, soup.body[level.triangles])
            if level.area >= BARE_FLOOR_AREA[0] and soup.low[own, 2].min() > level.z - 0.5:
                none = Walls(np.empty((0, 2, 2)), np.empty(0, dtype=int), level.z + USUAL_HEIGHT)
                regions = enclosed(none.segments, level.extent())
                yield level, none, [one for one in regions if BARE_FLOOR_AREA[0] <= one.area <= BARE_FLOOR_AREA[1]]

    def _accept(
        self, found: list[Found], level: Level, walls: Walls, regions: list[Region], least_walled: float
    ) -> None:
        for region in regions:
            taken = [other for other in found if -LOWEST_WALL < level.z - other.room.floor < other.room.height - 0.01]
            if any(contains(other.room.corners, region.samples).mean() > 0.1 for other in taken):
                continue
            candidate = self._measure(level, walls, region)
            if candidate and candidate.walled >= least_walled:
                found.append(candidate)

    def _measure(self, level: Level, walls: Walls, region: Region) -> Found | None:
        soup = self._soup
        height, ceiling = self._height(region.samples, level.z, walls.top)
        if height is None:
            return None
        room = Room("", tuple(map(vec2, region.outline)), level.z, height)
        openings, parts = find_openings(soup, room, walls.islands)
        if not len(walls.segments):
            openings = [replace(opening, kind="gap") for opening in openings]
        marked = any(soup.bodies[body].mark for body in np.unique(soup.body[np.isin(soup.island, parts)]))
        if not openings and room.area < LEAST_SEALED_AREA and not marked:
            return None
        missing = sum(hole.width for hole in openings if hole.bottom < 0.01 and hole.top > height - 0.01)
        centres = soup.corners[level.triangles, :, :2].mean(axis=1)
        edges = room.corners, np.roll(room.corners, -1, axis=0)
        underfoot = level.triangles[contains(room.corners, centres) | (soup.area[level.triangles] > room.area / 4)]
        underfoot = underfoot[soup.high[underfoot, 2] < level.z + 0.01]
        # What stands on the floor has its underside on the same level.
        sheets = soup.island_high[soup.island[underfoot], 2] < level.z + 0.002
        underfoot = underfoot[sheets | np.isin(soup.island[underfoot], parts)]
        nearest = segment_distance(soup.corners[underfoot, :, :2].mean(axis=1)[:, None], *edges).min(axis=1)
        inside = contains(room.corners, soup.corners[underfoot, :, :2].mean(axis=1))
        floor_body = int(soup.body[underfoot[(nearest * inside).argmax()]]) if len(underfoot) else None
        parts = np.unique(np.concatenate([parts, soup.island[underfoot], ceiling]))
        walled = 1 - missing / sum(wall.length for wall in room.walls)
        return Found(replace(room, openings=tuple(openings)), region.samples, parts, floor_body, walled)

    def _height(self, samples: Array, z: float, wall_top: float) -> tuple[float | None, Array]:
        """To the ceiling, or else the walls' top, and the ceiling's loose parts. None under a slab or another floor."""
        heights, parts, cramped = [], [], 0
        for x, y in samples[:: 1 + len(samples) // 80].tolist():
            cramped += self._overhead.ray_cast((x, y, z + 0.0005), (0, 0, 1), LOWEST_WALL - 0.1)[0] is not None
            hit, _, index, _ = self._overhead.ray_cast((x, y, z + LOWEST_WALL - 0.1), (0, 0, 1))
            heights.append(hit[2] - z if hit else np.inf)
            parts.append(self._soup.island[self._lying[index]] if hit else -1)
        up, hit_parts = np.array(heights), np.array(parts)
        if cramped > 0.9 * len(up):
            return None, hit_parts[:0]
        middle = float(np.sort(up)[len(up) // 2])
        if middle > max(wall_top - z + 1.5, 1.3 * (wall_top - z)):
            return wall_top - z, hit_parts[:0]
        # Under a slope, the lower part decides what fits.
        flat = (np.abs(up - middle) < 0.005).mean() > 0.3
        height = middle if flat else max(float(np.sort(up)[len(up) // 4]), 2.0)
        hit_parts = np.unique(hit_parts[np.isfinite(up) & (up > height - 0.005)])
        low, high = self._soup.island_low[hit_parts], self._soup.island_high[hit_parts]
        # The top of a lamp or a wardrobe can lie in the ceiling's plane.
        wide = ((high - low)[:, :2].prod(axis=1) > 2.5) & (low[:, 2] > z + 0.5)
        return height, hit_parts[wide | ((low[:, 2] > z + height - 0.005) & ((high - low)[:, :2].max(axis=1) > 0.8))]


def _is_open_ground(level: Level, walls: Walls) -> bool:
    """Whether the floor is far larger than the set that stands on it."""
    around = hull(walls.segments.reshape(-1, 2))
    return len(around) > 2 and 4 < signed_area(around) < level.area / 4


def _holds(room: Room, points: Array, z: float) -> bool:
    """Whether the points lie in the room's air or on its bounds."""
    within = contains(room.corners, points) | (room.wall_distances(points).min(axis=-1) < 0.01)
    return bool(room.floor - 0.001 < z < room.floor + room.height - 0.001 and within.all())
