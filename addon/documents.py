"""Whole files: opening a room to furnish, and saving the result with its record and a preview."""

from dataclasses import replace
from pathlib import Path

import bpy

from .blender.capture import Shell
from .blender.images import format_of
from .blender.preview import add_camera, render_preview, set_up_render
from .blender.reading import load_room_file
from .blender.scenes import add_to_scene, remove_objects
from .core.errors import RoomwrightError
from .core.files import staged
from .core.jobs import Job, finish
from .core.knowledge import match_rooms
from .core.language import read_brief
from .core.rebuilding import rebuild
from .core.record import Record, read_record
from .generation import catalogue_for, generating
from .kit.palette import palette_for
from .options import Options, PathLike


def open_room(path: PathLike | None = None, options: Options | None = None) -> list[str]:
    """Replaces the open file with a .blend, a mesh file, a record's scene rebuilt, or an empty one.

    `options` name the libraries that a record's assets came from. Returns notes on what could not be rebuilt.
    """
    if path is not None and Path(path).suffix.lower() != ".json":
        load_room_file(Path(path))
        return []
    stored = read_record(Path(path)) if path else None
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    if not stored:
        return []
    catalogue = finish(catalogue_for(stored.prompt, stored.seed, options or Options()))
    record = Record(stored.prompt, stored.seed, stored.source, rebuild(stored, catalogue))
    briefs = match_rooms(read_brief(stored.prompt, catalogue.vocabulary), stored.rooms)
    types = {name: brief.type for name, brief in briefs.items()}
    add_to_scene(record, Shell(stored.rooms, types, palette_for(stored.prompt, stored.seed)), bpy.context.scene)
    frame(record)
    return catalogue.notes + [line for line in record.layout.unmet if line not in stored.unmet]


def furnishing_file(prompt: str, room: PathLike | None, options: Options) -> Job[Record]:
    """Opens a .blend, a mesh file or a record, or starts an empty file, and furnishes it, ready for `save`."""
    kind = Path(room).suffix.lower() if room else None
    if room:
        options = replace(options, plan=room) if kind == ".json" else replace(options, own_room=True)
    open_room(None if options.plan else room)
    record = yield from generating(prompt, options)
    if kind != ".blend":
        frame(record)
    return record


def frame(record: Record) -> None:
    """Gives the scene a camera on the furniture and render settings that suit it. Meant for a new file."""
    scene = bpy.context.scene
    scene.camera = scene.camera or add_camera(record.layout, scene.collection, scene.unit_settings.scale_length)
    set_up_render(scene)


def check_outputs(path: PathLike, preview: PathLike | None = None, inputs: list[PathLike] | None = None) -> None:
    """Refuses at once what `save` would refuse after the work is done, and any output that is also an input."""
    if Path(path).suffix.lower() != ".blend":
        raise RoomwrightError(f"The output {path} must end in .blend.")
    outputs = [Path(path), Path(path).with_suffix(".json")]
    if preview:
        format_of(Path(preview))
        outputs.append(Path(preview))
    for output in outputs:
        if output.is_dir():
            raise RoomwrightError(f"Cannot write {output}: it is a folder.")
        if output.exists() and any(Path(given).exists() and output.samefile(given) for given in inputs or ()):
            raise RoomwrightError(f"Writing {output} would overwrite an input. Choose another output name.")
        with staged(output.parent):
            pass


def save(record: Record, path: PathLike, preview: PathLike | None = None) -> None:
    """Saves a copy of the open file, with the record beside it. On failure, files already there stay as they were."""
    check_outputs(path, preview)
    target = Path(path).absolute()
    with staged(target.parent) as scratch, staged(Path(preview or target).parent) as preview_scratch:
        # Furniture that is welded into the room's own mesh is no object, so the record cannot name it.
        objects = [placement for placement in record.layout.placements if placement.name in bpy.context.scene.objects]
        replace(record, layout=replace(record.layout, placements=objects)).write(
            scratch / target.with_suffix(".json").name
        )
        if preview:
            _render(record, preview_scratch.absolute() / Path(preview).name)
        save_blend(target)


def save_blend(path: PathLike) -> None:
    """Straight to its place, so that relative paths in it stay right. Blender itself writes aside and renames."""
    try:
        with staged(Path(path).parent):
            bpy.ops.wm.save_as_mainfile(filepath=str(Path(path).absolute()), copy=True, compress=True)
    except RuntimeError as error:
        raise RoomwrightError(f"Cannot write {path}: {str(error).removeprefix('Error:').strip()}") from error


def _render(record: Record, path: Path) -> None:
    scene = bpy.context.scene
    borrowed = [] if scene.camera else [add_camera(record.layout, scene.collection, scene.unit_settings.scale_length)]
    try:
        render_preview(path, *borrowed)
    finally:
        remove_objects(borrowed)
