"""Flattens SVG paths into lines of points."""

from collections.abc import Iterator
from functools import lru_cache, reduce

import numpy as np
import shapely
from svgelements import Close, Line, Move, Path

from ...core.geometry import Array
from .objects import polygon_through

CURVE_STEPS = 16
LONGEST_PATH = 100_000
"""Characters in a cut-out's path."""
DAMAGE = (ValueError, TypeError, IndexError, AttributeError, ArithmeticError)
"""What svgelements raises, since it has no error of its own."""


def polylines_of(path: Path) -> Iterator[Array]:
    """Yields the points (n, 2) of each subpath. A closed one ends where it starts."""
    points: list[tuple[float, float]] = []
    for segment in path:
        if isinstance(segment, Move):
            if len(points) > 1:
                yield np.array(points, dtype=float)
            points = []
        if isinstance(segment, Move | Line | Close):
            points += [] if segment.end is None else [(segment.end.x, segment.end.y)]
        else:
            points += map(tuple, segment.npoint(np.linspace(0, 1, CURVE_STEPS + 1)[1:]))
    if len(points) > 1:
        yield np.array(points, dtype=float)


@lru_cache(maxsize=64)
def unit_shape(text: str | None) -> shapely.Geometry:
    """Returns what a path fills of the unit square. Like Sweet Home 3D, it takes a bad path for the whole square."""
    square = shapely.box(0, 0, 1, 1)
    try:
        with np.errstate(all="raise"):
            lines = list(polylines_of(Path(text))) if text and len(text) < LONGEST_PATH else []
    except DAMAGE:
        lines = []
    parts = [polygon_through(line) for line in lines if np.abs(line).max() < 100]
    shape = reduce(shapely.symmetric_difference, parts, shapely.Polygon()) & square
    return shape if shape.area else square
