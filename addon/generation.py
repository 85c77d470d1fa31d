"""The main job: read or plan the room, gather wishes from one source, and put the result in the scene."""

import os
from collections.abc import Collection
from pathlib import Path

import bpy

from .backend_client import backend_status, shared_backend
from .blender.cameras import camera_of
from .blender.capture import Shell, Studio, read_camera
from .blender.handwork import stamp
from .blender.materials import making_patterns
from .blender.reading import read_scene
from .blender.scenes import add_to_scene, remove_objects
from .blender.splats import show_splats
from .blender.tags import note_unmet, runs_in
from .catalogue import open_catalogue
from .composing.models import generated_library, inventing, refining_layout
from .core.brief import Brief
from .core.camera import Camera
from .core.commission import USUAL_CLUTTER, Commission
from .core.errors import RoomwrightError
from .core.jobs import PLACING, Job, Progress
from .core.knowledge import match_rooms
from .core.knowledge.room_types import room_types
from .core.language import read_brief
from .core.layout import Layout
from .core.plans import plan_rooms
from .core.presets import Role
from .core.rebuilding import rebuild
from .core.record import Record, read_record
from .core.retrieval import Catalogue
from .inspection import NO_ROOM
from .kit.palette import palette_for
from .options import Options
from .sources.draft import furnish_by_draft


def generating(prompt: str, options: Options, replacing: Collection[bpy.types.Object] = ()) -> Job[Record]:
    """Furnishes the room in the current scene, or builds one if it has none. The scene changes only in the last step.

    The objects in `replacing` are treated as absent, and removed in that step.
    """
    scene, replaced = bpy.context.scene, [item.name for item in replacing]
    scene_name = scene.name
    source, notes = _choose_source(options)
    commission, shell = yield from _commission(prompt, source, options, replaced)
    if source == "draft":
        yield from furnish_by_draft(commission)
    else:
        yield from _furnish_by_sight(source, commission, shell, options, replaced)
    if options.refine != "none":
        notes += yield from refining_layout(commission.layout, options)
    assets = {placement.asset for placement in commission.layout.placements}
    finishes = {material.finish for asset in assets for part in asset.parts for material in part.materials}
    yield from making_patterns(finishes, PLACING)
    record = Record(prompt, options.seed, source, commission.layout, notes + commission.catalogue.notes)
    if scene_name not in bpy.data.scenes:
        raise RoomwrightError(f"The scene “{scene_name}” is gone, so nothing was placed.")
    scene = bpy.data.scenes[scene_name]
    vacant = _remove_earlier(_objects(replaced), scene) if replaced else None
    collection = add_to_scene(record, shell, scene, vacant)
    show_splats(collection.all_objects)
    stamp(collection.all_objects)
    return record


def _remove_earlier(objects: list[bpy.types.Object], scene: bpy.types.Scene) -> bpy.types.Collection | None:
    """With the collections of ours that this empties, and what those runs left unmet.

    One is kept to be filled again: Blender 5.3's undo can fail to link a deleted collection back into the scene.
    """
    homes = {home for item in objects for home in item.users_collection}
    remove_objects(objects)
    note_unmet(scene, [])
    ours = {each for run in runs_in(scene) for each in (run, *homes.intersection(run.children))}
    emptied = {each for each in ours if not each.all_objects and ours.issuperset(each.children)}
    vacant = next((run for run in scene.collection.children if run in emptied and run in runs_in(scene)), None)
    if vacant:
        scene.collection.children.unlink(vacant)  # to come back last, as the latest run
    bpy.data.batch_remove(emptied - {vacant})
    return vacant


def _objects(names: list[str]) -> list[bpy.types.Object]:
    """Jobs hold names, since an undo between two steps leaves references to Blender data dangling."""
    return [bpy.data.objects[name] for name in names if name in bpy.data.objects]


def _choose_source(options: Options) -> tuple[str, list[str]]:
    if options.picture:
        return "picture", []
    if options.source == "inpaint":
        options.models_for("inpaint").source(Role.PAINT)
    if options.source != "auto":
        return options.source, []
    if not options.models_for("inpaint").has(Role.PAINT):
        return "draft", ["Source: draft. The chosen models have no painter."]
    status = backend_status()
    source = "inpaint" if status.installed and status.gpu else "draft"
    return source, [f"Source: {source}. {status.reason}"]


def catalogue_for(prompt: str, seed: int, options: Options) -> Job[Catalogue]:
    libraries = [os.fspath(library) for library in options.libraries]
    libraries += [os.fspath(generated_library())] if any(generated_library().glob("*.blend")) else []
    return (yield from open_catalogue(palette_for(prompt, seed), seed, libraries, options.kit))


def _commission(
    prompt: str, source: str, options: Options, replaced: list[str]
) -> Job[tuple[Commission, Shell | None]]:
    """And the shell to build, unless the room is the artist's."""
    catalogue = yield from catalogue_for(prompt, options.seed, options)
    brief = yield from _brief(prompt, source, catalogue, options)
    made, notes = yield from inventing(brief, catalogue, options, source)
    if made:
        catalogue = yield from catalogue_for(prompt, options.seed, options)
        brief = yield from _brief(prompt, source, catalogue, options)
    catalogue.notes += notes
    yield Progress("Reading the room")
    own = None
    if not options.plan and not options.size and options.own_room is not False:
        own = read_scene(bpy.context.scene, _objects(replaced), catalogue.vocabulary)
    if options.own_room and not own:
        raise RoomwrightError(NO_ROOM)
    if options.picture and not (own or options.plan or options.size):
        raise RoomwrightError("A picture needs the room that it shows: open that room, or give it as --room.")
    if options.plan:
        stored = read_record(Path(options.plan))
        layout = rebuild(stored, (yield from catalogue_for(stored.prompt, stored.seed, options)))
    else:
        layout = own or Layout(plan_rooms(brief, options.size, options.seed))
    layout.shortfalls += brief.unmet
    room_briefs = match_rooms(brief, layout.rooms)
    clutter = next(level for level in (options.clutter, brief.clutter, USUAL_CLUTTER) if level is not None)
    types = {name: room_brief.type for name, room_brief in room_briefs.items()}
    shell = None if own else Shell(layout.rooms, types, palette_for(prompt, options.seed))
    return Commission(brief, layout, room_briefs, catalogue, options.seed, clutter), shell


def _brief(prompt: str, source: str, catalogue: Catalogue, options: Options) -> Job[Brief]:
    yield (reading := Progress("Reading the prompt"))
    room_types()  # their first loading is a step's worth of work
    yield reading
    brief = read_brief(prompt, catalogue.vocabulary)
    if source != "draft" or options.language == "local":
        from .libraries.learning import learn_names

        nouns = [wish.category for room in brief.rooms for wish in room.wishes]
        if (yield from learn_names(catalogue, nouns, shared_backend(options.models_for(source)))):
            brief = read_brief(prompt, catalogue.vocabulary)
    if not options.language:
        return brief
    from .language_model import LanguageServer, ask_for_brief

    if options.language == "local":
        return (yield from ask_for_brief(prompt, catalogue.vocabulary, shared_backend(options.models_for("inpaint"))))
    server = LanguageServer(options.language, options.language_model)
    return (yield from ask_for_brief(prompt, catalogue.vocabulary, server))


def _furnish_by_sight(
    source: str, commission: Commission, shell: Shell | None, options: Options, replaced: list[str]
) -> Job[None]:
    from .sources.inpaint import furnish_by_inpainting
    from .sources.picture import furnish_from_picture

    scene, backend = bpy.context.scene, shared_backend(options.models_for(source))
    camera = _camera_behind(Path(options.picture), scene) if options.picture else None
    with Studio(None if shell else scene, shell, _objects(replaced)) as studio:
        if options.picture and camera:
            yield from furnish_from_picture(commission, studio, backend, Path(options.picture), camera)
        else:
            keep = Path(options.keep) if options.keep else None
            yield from furnish_by_inpainting(commission, studio, backend, keep, options.pick)


def _camera_behind(picture: Path, scene: bpy.types.Scene) -> Camera:
    beside = picture.with_name("camera.json")
    if beside.is_file():
        return read_camera(beside)
    if not scene.camera:
        raise RoomwrightError(
            f"No camera is known for {picture}. Give a room with an active camera, "
            "or keep the picture beside the camera.json that `roomwright capture` wrote."
        )
    return camera_of(scene)
