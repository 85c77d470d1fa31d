"""Reads the current scene as it now stands: its record, its faults, its credits, and a view to paint over."""

from collections.abc import Collection
from pathlib import Path

import bpy

from .blender.cameras import camera_of
from .blender.capture import Studio, write_capture
from .blender.faults import Fault, find_faults
from .blender.reading import read_scene
from .blender.tags import read_tag, restored, runs_in
from .core.errors import RoomwrightError
from .core.files import check_writable
from .core.jobs import Job
from .core.masks import paint_mask
from .core.rebuilding import room_at
from .core.record import Record
from .core.shortfalls import from_sentences
from .core.views import room_views
from .core.vocabulary import Vocabulary
from .kit.registry import families
from .options import PathLike

NO_ROOM = "No room was found. A room needs at least a floor that faces up."


def current_record() -> Record:
    """With every change that the artist has made by hand."""
    scene = bpy.context.scene
    layout = read_scene(scene, vocabulary=Vocabulary(family.kind for family in families().values()))
    if not layout:
        raise RoomwrightError(NO_ROOM)
    layout.placements = restored(layout.placements, scene)
    runs = [tag for collection in runs_in(scene) if (tag := read_tag(collection, ("source", "unmet")))]
    layout.shortfalls = from_sentences(line for run in runs for line in run["unmet"])
    # A group composed in a furnished room does not change what the room is.
    last = ([run for run in runs if run["source"] != "compose"] or runs or [{}])[-1]
    return Record(last.get("prompt", ""), last.get("seed", 0), last.get("source", ""), layout)


def check() -> list[Fault]:
    """Collisions, floaters, things outside the room, blocked doors and unmet wishes."""
    return find_faults(current_record().layout)


def credit_lines() -> list[str]:
    """One for each creator and licence among the library assets in the scene."""
    works: dict[str, set[str]] = {}
    for item in bpy.context.scene.objects:
        if (tag := read_tag(item)) and (credit := tag.get("credit")):
            by = ", ".join(filter(None, (credit["creator"] or "unknown creator", credit["licence"], credit["source"])))
            works.setdefault(by, set()).add(tag["category"])
    return [f"{by}: {', '.join(sorted(categories))}" for by, categories in sorted(works.items())]


def capturing(folder: PathLike, without: Collection[bpy.types.Object] = ()) -> Job[None]:
    """Writes the view, mask, depth, ids and camera: through the active camera, or else the best view of the room."""
    check_writable([Path(folder, "view.png")])
    scene, layout = bpy.context.scene, read_scene(bpy.context.scene, without)
    if not layout:
        raise RoomwrightError(NO_ROOM)
    largest = max(layout.rooms, key=lambda room: room.area)
    camera = camera_of(scene) if scene.camera else room_views(layout, largest)[0]
    with Studio(scene, hidden=without) as studio:
        capture = yield from studio.capture(camera, layout)
    write_capture(capture, paint_mask(capture, room_at(layout.rooms, camera.eye[:2])), Path(folder))
