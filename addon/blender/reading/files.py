"""Opens a file that holds a room."""

from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from ...core.errors import RoomwrightError
from ..formats import import_room_file
from .bodies import read_bodies

LIKELY_UNITS = ((1000.0, 0.001), (60.0, 0.01))
"""A mesh file taller than this many units is taken to be in that many metres a unit."""


def load_room_file(path: Path) -> list[str]:
    """Replaces the open file with a .blend, whose scripts are not run, or another file's contents. Returns notes."""
    if not path.is_file():
        raise RoomwrightError(f"There is no file {path}.")
    if path.suffix.lower() == ".blend":
        try:
            bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), use_scripts=False)
        except RuntimeError as error:
            raise RoomwrightError(f"Cannot open {path}: {str(error).removeprefix('Error: ').strip()}") from error
        return []
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    notes, imported = import_room_file(path), list(bpy.context.scene.objects)
    bodies, _ = read_bodies(bpy.context.scene, ())
    height = np.ptp([bound[2] for body in bodies for bound in body.mesh.bounds] or [0])
    if unit := next((unit for least, unit in LIKELY_UNITS if height > least), None):
        for item in (item for item in imported if not item.parent):
            item.matrix_world = Matrix.Scale(unit, 4) @ item.matrix_world
    return notes
