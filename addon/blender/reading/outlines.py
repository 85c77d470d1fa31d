"""Closed curves that say where a room's floor is. They come from the artist, or from a file that states its rooms."""

from collections.abc import Sequence

import bpy
from numpy.typing import ArrayLike

from .marks import MARK

NAME = "roomwright_name"
HEIGHT = "roomwright_height"


def add_outline(
    collection: bpy.types.Collection, loops: Sequence[Sequence[ArrayLike]], name: str = "", height: float | None = None
) -> bpy.types.Object:
    """Adds a curve marked as a floor. `loops` are its edge and any holes, as (x, y, z) in the scene's own units.

    `name` is the room's, and `height` is used where no ceiling or wall shows one.
    """
    curve = bpy.data.curves.new("Floor outline", "CURVE")
    curve.dimensions = "3D"
    for loop in loops:
        spline = curve.splines.new("POLY")
        spline.use_cyclic_u = True
        spline.points.add(len(loop) - 1)
        for point, position in zip(spline.points, loop, strict=True):
            point.co.xyz = position
    made = bpy.data.objects.new(f"{name} outline" if name else "Floor outline", curve)
    made[MARK], made[NAME], made.hide_render = "floor", name, True
    if height:
        made[HEIGHT] = height
    collection.objects.link(made)
    return made
