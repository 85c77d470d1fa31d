"""How many real metres one Blender unit stands for in a scene."""

import bpy

from ..core.errors import RoomwrightError

UNIT = "roomwright_unit"
STATED = "roomwright_unit_stated"


def metres_per_unit(scene: bpy.types.Scene) -> float:
    """Returns the unit that the scene was furnished at or that was stated for it, and otherwise its Unit Scale."""
    unit = scene.get(UNIT, scene.unit_settings.scale_length)
    if not isinstance(unit, int | float) or not 0 < unit < 1e9:
        raise RoomwrightError(f"The custom property “{UNIT}” of the scene “{scene.name}” is damaged. Delete it.")
    return float(unit)


def set_unit(scene: bpy.types.Scene, metres: float, stated: bool = True) -> None:
    """Remembers the unit. One that is `stated`, by the artist or by a file's format, is never worked out again."""
    for key in (UNIT, STATED):
        scene.pop(key, None)
    if stated or metres != scene.unit_settings.scale_length:
        scene[UNIT] = metres
    if stated:
        scene[STATED] = True
