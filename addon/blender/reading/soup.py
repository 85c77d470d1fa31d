"""The triangles that might be building, in one array. Normals are never trusted for their sign."""

from collections.abc import Sequence

import numpy as np
from mathutils.bvhtree import BVHTree

from ...core.geometry import Array, area_vectors
from ...core.mesh import Mesh
from .bodies import Body

WELD = 2e-4


class Soup:
    """Coordinates are measured from `origin`, which keeps Blender's single-precision routines exact."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self.bodies = bodies
        self.origin = np.median([np.mean(body.mesh.bounds, axis=0) for body in bodies], axis=0).round()
        corners, islands, count = [], [], 0
        for body in bodies:
            mesh = body.mesh.moved(*-self.origin)
            corners.append(mesh.vertices[mesh.triangles])
            islands.append(islands_of(mesh) + count)
            count = int(islands[-1].max()) + 1
        self.corners, self.island = np.concatenate(corners), np.concatenate(islands)
        self.body = np.repeat(np.arange(len(bodies)), [len(found) for found in islands])
        self.glass = np.concatenate([body.glass for body in bodies])
        self.normal, self.area = normals_of(self.corners)
        self.low, self.high = self.corners.min(axis=1), self.corners.max(axis=1)
        self.island_low, self.island_high = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
        np.minimum.at(self.island_low, self.island, self.low)
        np.maximum.at(self.island_high, self.island, self.high)

    def tree(self, triangles: Array) -> BVHTree:
        return tree_of(self.corners[triangles])


def tree_of(corners: Array) -> BVHTree:
    return indexed_tree(corners.reshape(-1, 3), np.arange(3 * len(corners)).reshape(-1, 3))


def indexed_tree(vertices: Array, triangles: Array) -> BVHTree:
    # Tuples, since so many small lists would set off the garbage collector again and again.
    points, faces = (list(zip(*table.T.tolist(), strict=True)) for table in (vertices, triangles))
    return BVHTree.FromPolygons(points, faces, all_triangles=True)


def normals_of(corners: Array) -> tuple[Array, Array]:
    """Unit normals and areas of triangles (t, 3, 3)."""
    normals = area_vectors(corners)
    areas = np.linalg.norm(normals, axis=1)
    return normals / np.maximum(areas, 1e-20)[:, None], areas


def welded(points: Array) -> Array:
    """The same number for points that coincide."""
    steps = np.round(points / WELD).astype(np.int64)
    order = np.lexsort(steps.T)
    numbers = np.empty(len(points), dtype=int)
    numbers[order] = np.append(0, np.diff(steps[order], axis=0).any(axis=1).cumsum())
    return numbers


def islands_of(mesh: Mesh) -> Array:
    """Each triangle's loose part, numbered from 0."""
    triangles = welded(mesh.vertices)[mesh.triangles]
    labels = components(len(mesh.vertices), triangles[:, [0, 0]].ravel(), triangles[:, 1:].ravel())
    return np.unique(labels[triangles[:, 0]], return_inverse=True)[1]


def components(count: int, first: Array, second: Array) -> Array:
    """For each of `count` nodes, the lowest node that the links join it to."""
    labels = np.arange(count)
    while len(first):
        a, b = labels[first], labels[second]
        first, second = first[a != b], second[a != b]
        labels[np.maximum(a, b)[a != b]] = np.minimum(a, b)[a != b]
        while not np.array_equal(roots := labels[labels], labels):
            labels = roots
    return labels


def groups(labels: Array) -> list[Array]:
    """The indices that carry each label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


def covered(triangles: Array, xs: Array, ys: Array) -> Array:
    """(xs, ys): which points of a sorted grid lie in any of the flat triangles (t, 3, 2)."""
    first = np.searchsorted(xs, triangles[..., 0].min(axis=1))
    counts = np.searchsorted(xs, triangles[..., 0].max(axis=1)) - first
    owner = np.repeat(np.arange(len(triangles)), counts)
    column = np.arange(len(owner)) - np.repeat(counts.cumsum() - counts - first, counts)
    start, x = triangles[owner], xs[column, None]
    step = np.roll(start, -1, axis=1) - start
    crosses = (start[..., 0] <= x) != (start[..., 0] + step[..., 0] <= x)
    y = start[..., 1] + (x - start[..., 0]) * step[..., 1] / np.where(crosses, step[..., 0], 1)
    hit = crosses.any(axis=1)
    marks = np.zeros((len(xs), len(ys) + 1), dtype=int)
    np.add.at(marks, (column[hit], np.searchsorted(ys, np.where(crosses, y, np.inf).min(axis=1)[hit] - 1e-5)), 1)
    np.add.at(marks, (column[hit], np.searchsorted(ys, np.where(crosses, y, -np.inf).max(axis=1)[hit] + 1e-5)), -1)
    return marks.cumsum(axis=1)[:, :-1] > 0
