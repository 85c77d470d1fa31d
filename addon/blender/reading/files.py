"""Opens a file that holds a room."""

from pathlib import Path

import bpy

from ...core.errors import RoomwrightError
from ..formats import import_room_file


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
    return import_room_file(path)
