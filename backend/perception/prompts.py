"""Where to ask SAM. Points are (x, y), and the most promising come first."""

import numpy as np
from scipy import ndimage
from skimage.feature import peak_local_max
from sklearn.cluster import ward_tree
from sklearn.feature_extraction.image import grid_to_graph

from ...addon.core.geometry import Array
from .masks import around, box_overlaps

THINNEST = 2.5
LEAST_PATCHES = 8
MOST_MERGES = 24
SPOT_RADII = (2.2, 4.0)
FAINTEST_SPOT = 2.5


def deepest_points(region: Array, count: int) -> list[tuple[int, int]]:
    depth = ndimage.distance_transform_edt(np.pad(region[::2, ::2], 1))[1:-1, 1:-1] * 2
    rows, columns = np.ogrid[: region.shape[0] : 2, : region.shape[1] : 2]
    points: list[tuple[int, int]] = []
    while len(points) < count and depth.max() > THINNEST:
        y, x = divmod(int(depth.argmax()), depth.shape[1])
        points.append((2 * x, 2 * y))
        depth[(rows - 2 * y) ** 2 + (columns - 2 * x) ** 2 < (2 * depth[y, x] + 16) ** 2] = 0
    return points


def group_boxes(features: Array, changed: Array) -> Array:
    """Boxes (n, 4) round runs of changed patches whose features are alike, at every coarse level of grouping."""
    patch = np.divide(changed.shape, features.shape[:2])
    middles = [
        ((np.arange(count) + 0.5) * side).astype(int) for count, side in zip(features.shape, patch, strict=False)
    ]
    labels, count = ndimage.label(changed[np.ix_(*middles)])
    groups: list[tuple[float, Array]] = []
    for island in (labels == label for label in range(1, count + 1)):
        if np.count_nonzero(island) < LEAST_PATCHES:
            continue
        joins = grid_to_graph(*island.shape, mask=island)
        pairs, *_, distances = ward_tree(features[island], connectivity=joins, return_distance=True)
        members = list(np.argwhere(island)[:, None])
        for (first, second), distance in zip(pairs, distances, strict=True):
            members.append(np.vstack([members[first], members[second]]))
            groups += [(distance, members[first]), (distance, members[second])]
        groups.append((np.inf, members[-1]))
    groups = sorted((group for group in groups if len(group[1]) >= LEAST_PATCHES), key=lambda group: -group[0])
    corners = np.array([(cells.min(axis=0), cells.max(axis=0) + 1) for _, cells in groups[: 2 * MOST_MERGES]])
    boxes = (corners.reshape(-1, 2, 2) * patch)[..., ::-1].reshape(-1, 4)
    return boxes[np.tril(box_overlaps(boxes, boxes), -1).max(axis=1, initial=0) < 0.75]


def spots(picture: Array, region: Array) -> Array:
    """The middles (n, 2) of small patches of another colour, by the Hessian's determinant, which ignores edges."""
    if not region.any():
        return np.zeros((0, 2), dtype=int)
    near = around(region, 12)
    strength = np.zeros(region[near].shape, dtype=np.float32)
    for radius in SPOT_RADII:
        smooth = ndimage.gaussian_filter(picture[near].astype(np.float32), (radius, radius, 0))
        down, across = np.gradient(smooth, axis=(0, 1))
        (yy, xy), xx = np.gradient(down, axis=(0, 1)), np.gradient(across, axis=1)
        strength = np.maximum(strength, radius**2 * np.sqrt((xx * yy - xy**2).clip(0).max(axis=-1)))
    peaks = peak_local_max(strength * region[near], 5, FAINTEST_SPOT, exclude_border=False)
    return peaks[:, ::-1] + (near[1].start, near[0].start)
