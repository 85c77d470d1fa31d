"""Finds the planes in a scan, or in any mesh whose walls and floor are not quite flat."""

import numpy as np

from ...core.geometry import Array
from .topology import normals_of, welded

NOISE = 0.012
"""How far a surface may stray from its plane, as a share of the whole's height."""
SAMPLES = 5000
GUESSES = 120
MOST_PLANES = 80
LEAST_SHARE = 0.003
ALIGNED = 0.85
SQUARE = 0.1
"""A plane whose normal is within this of level is taken to be upright, and within a fifth of this of upright, level."""


def flattened(corners: Array) -> tuple[Array, Array]:
    """Returns the triangles (t, 3, 3) pressed onto the planes that they lie near, and each one's plane, or else −1."""
    normals, areas = _smoothed_normals(corners)
    centres = corners.mean(axis=1)
    rng = np.random.default_rng(0)
    left = rng.choice(len(corners), SAMPLES, p=areas / areas.sum())
    noise = NOISE * float(np.ptp(np.quantile(centres[left, 2], (0.01, 0.99))))

    def near(some: Array, normal: Array, offset: Array) -> Array:
        return (np.abs(centres[some] @ normal - offset) < noise) & (np.abs(normals[some] @ normal) > ALIGNED)

    corners, planes = corners.copy(), np.full(len(corners), -1)
    for number in range(MOST_PLANES):
        if len(left) < LEAST_SHARE * SAMPLES:
            break
        guesses = rng.choice(left, GUESSES)
        votes = near(left, normals[guesses].T, (normals[guesses] * centres[guesses]).sum(axis=1))
        inliers = votes[:, votes.sum(axis=0).argmax()]
        for _ in range(5):
            normal, offset = _plane_through(corners[left[inliers]].reshape(-1, 3))
            if not (refined := near(left, normal, offset)).any():
                break
            inliers = refined
        if inliers.sum() < LEAST_SHARE * SAMPLES:
            break
        free = np.flatnonzero(planes < 0)
        members = free[near(free, normal, offset)]
        corners[members] -= (corners[members] @ normal - offset)[..., None] * normal
        planes[members], left = number, left[~inliers]
    return corners, planes


def _smoothed_normals(corners: Array) -> tuple[Array, Array]:
    """Returns normals that are averaged with their neighbours', and the areas."""
    normals, areas = normals_of(corners)
    vertices = welded(corners.reshape(-1, 3))
    weighted = np.repeat(normals * areas[:, None], 3, axis=0)
    sums = np.column_stack([np.bincount(vertices, column) for column in weighted.T])[vertices].reshape(-1, 3, 3)
    smooth = sums.sum(axis=1)
    smooth /= np.maximum(np.linalg.norm(smooth, axis=1, keepdims=True), 1e-30)
    # At a sharp corner of a coarse mesh the neighbours lie on another wall.
    return np.where((smooth * normals).sum(axis=1, keepdims=True) > ALIGNED, smooth, normals), areas


def _plane_through(points: Array) -> tuple[Array, Array]:
    centre = points.mean(axis=0)
    normal = np.linalg.eigh((points - centre).T @ (points - centre))[1][:, 0]
    if abs(normal[2]) < SQUARE:
        normal[2] = 0
    elif np.linalg.norm(normal[:2]) < SQUARE / 5:
        normal[:2] = 0
    normal /= np.linalg.norm(normal)
    return normal, centre @ normal
