"""Each feature on one scene, through the API, the panel's operator and the command."""

from dataclasses import dataclass
from functools import partial

import bpy
from speed_clock import row, table

from roomwright.addon import api
from roomwright.addon.core.geometry import front_of
from roomwright.addon.ui import selection

SCENES = {
    "cupboard": ("a pantry", (1.6, 2.0)),
    "bedroom": ("a calm bedroom with a reading corner", None),
    "home": ("a five-bedroom house with two bathrooms, a kitchen, a living room and a study", None),
    "shop": ("a well-stocked grocery store", (14, 11)),
}
EXPORTS = (".glb", ".usdc", ".fbx", ".xml", ".urdf")
GROUP = "a teddy bear on an armchair beside a floor lamp"
WARM_SECONDS, COLD_SECONDS, COLD_MEGABYTES, TIMES_BARE = 1.5, 5, 1024, 10
"""The bedroom's targets."""


@dataclass
class Scene:
    name: str
    clock: object
    folder: object
    bare: object
    libraries: list

    def __post_init__(self):
        self.prompt, self.size = SCENES[self.name]
        self.file = self.folder / f"{self.name}.blend"
        self.options = api.Options(libraries=self.libraries)
        self.assets = [word for library in self.libraries for word in ("--library", library)]

    def measure(self, feature, call=None, operator=None, command=None, *, selected=(), slow=False):
        """Each way starts from the saved file. A slow feature is timed all three ways only in the bedroom."""
        cells = []
        for function in (call, operator):
            if function and (self.name == "bedroom" or not slow):
                api.open_room(self.file)
                selection.select(list(selected))
                cells.append(self.clock.call(function).cell())
            else:
                cells.append("")
        row(feature, *cells, self.clock.command(*command).cell() if command else "")


def generate(scene):
    """Comes first, since it saves the file that the other features open."""
    sized = ["--size", "x".join(map(str, scene.size))] if scene.size else []
    scene.draft = ["generate", scene.prompt, "--source", "draft", *sized, *scene.assets]
    cold = scene.clock.command(*scene.draft, "-o", scene.file)
    api.open_room()
    settings = bpy.context.scene.roomwright_settings
    settings.prompt, settings.source = scene.prompt, "draft"
    settings.use_size, settings.size = bool(scene.size), scene.size or (5, 4)
    operator = scene.clock.call(bpy.ops.roomwright.generate)
    api.open_room()
    call = scene.clock.call(api.generate, scene.prompt, source="draft", size=scene.size, libraries=scene.libraries)
    api.open_room(scene.file)
    scene.layout = layout = api.current_record().layout
    rooms = f"{len(layout.rooms)} rooms, " if len(layout.rooms) > 1 else ""
    table(f"{scene.name.title()}: {rooms}{len(layout.placements):,} objects", "Feature", "API", "Operator", "Command")
    if scene.name == "bedroom":
        most = min(COLD_SECONDS, TIMES_BARE * scene.bare.seconds)
        row("Generate", call.cell(WARM_SECONDS), operator.cell(WARM_SECONDS), cold.cell(most, COLD_MEGABYTES))
    else:
        row("Generate", call.cell(), operator.cell(), cold.cell())


def check(scene):
    def switched_on():
        bpy.context.window_manager.roomwright_show_faults = True
        bpy.context.window_manager.roomwright_show_faults = False

    scene.measure("Check", api.check, switched_on, ["check", scene.file])


def edit(scene):
    sentence = f"remove {busiest(scene.layout).name}"
    scene.measure(
        "Edit by sentence",
        partial(api.edit, sentence, libraries=scene.libraries),
        partial(bpy.ops.roomwright.edit, sentence=sentence),
        ["edit", scene.file, sentence, "-o", scene.folder / "edited.blend", *scene.assets],
    )


def busiest(layout):
    """The piece on the floor that carries most."""
    supports = [placement.support for placement in layout.placements]
    standing = [p for p in layout.placements if p.support == "floor" and p.asset.size[2] > 0.3]
    return max(standing, key=lambda placement: supports.count(placement.name))


def tweaks(scene):
    piece, options, operators = busiest(scene.layout), scene.options, bpy.ops.roomwright
    name, size = piece.name, (piece.asset.size[0] * 0.9, *piece.asset.size[1:])
    api.open_room(scene.file)
    other = api.finish(api.alternatives(name, options=options))[-1].id

    def shifted(work, offset):
        def run():
            bpy.data.objects[name].location = [a + b for a, b in zip(piece.position, offset, strict=True)]
            bpy.context.view_layer.update()
            work()

        return run

    forward = (*0.3 * front_of(piece.yaw), 0)
    for feature, job, operator, offset in (
        ("List alternatives", partial(api.alternatives, name, options=options), operators.alternatives, (0, 0, 0)),
        ("Swap", partial(api.swapping, name, other, options), partial(operators.swap, asset=other), (0, 0, 0)),
        ("Resize", partial(api.altering, name, size, options=options), partial(operators.alter, size=size), (0, 0, 0)),
        ("Re-solve", partial(api.resolving, [name], options), operators.resolve, forward),
        ("Dress", partial(api.dressing, [name], options), operators.dress, (0, 0, 0)),
        ("Clear", partial(api.clearing, [name]), operators.clear, (0, 0, 0)),
        ("Drop", partial(api.dropping, [name]), operators.drop, (0, 0, 0.1)),
        ("Fix faults", partial(api.fixing, options), operators.fix, (0, 0, 0.1)),
    ):
        call = shifted(lambda job=job: api.finish(job()), offset)
        scene.measure(feature, call, shifted(operator, offset), selected=[name])


def compose(scene):
    def operator():
        bpy.context.scene.roomwright_sketch.prompt = GROUP
        bpy.ops.roomwright.compose()

    command = ["compose", GROUP, "-o", scene.folder / "group.blend", *scene.assets]
    call = partial(api.compose, GROUP, libraries=scene.libraries)
    scene.measure("Compose a group", call, operator, command if scene.name == "bedroom" else None)


def export(scene):
    for suffix in EXPORTS:
        path = scene.folder / f"{scene.name}{suffix}"
        operator = partial(bpy.ops.roomwright.export, filepath=str(path), suffix=suffix)
        command = ["export", scene.file, "-o", path]
        scene.measure(f"Export {suffix}", partial(api.export, path), operator, command, slow=True)
    if scene.name == "bedroom":
        folder = scene.folder / "tasks"
        tasks = ["tasks", scene.file, "-o", folder]
        scene.measure("Robot tasks", lambda: api.finish(api.exporting_tasks(folder)), None, tasks)


def preview(scene):
    blend, picture = scene.folder / "shown.blend", scene.folder / "shown.png"
    command = [*scene.draft, "-o", blend, "--preview", picture]
    scene.measure("Generate, with a preview", command=command)
    if scene.name == "bedroom":
        scene.measure("Save, with a preview", lambda: api.save(api.current_record(), blend, picture))


def capture(scene):
    folder = scene.folder / "view"
    operator = partial(bpy.ops.roomwright.capture, directory=str(folder))
    command = ["capture", "--room", scene.file, "-o", folder]
    scene.measure("Capture, 1280 × 854", partial(api.capture, folder), operator, command, slow=True)


def picture(scene):
    """The picture is a capture of the drafted room, and the room is that one emptied."""
    folder, empty = scene.folder / "painted", scene.folder / "empty.blend"
    api.open_room(scene.file)
    api.capture(folder)
    bpy.data.batch_remove(api.replaceable())
    api.save_blend(empty)

    def operator():
        settings = bpy.context.scene.roomwright_settings
        settings.prompt, settings.source, settings.room = "", "picture", "own"
        settings.picture = str(folder / "view.png")
        bpy.ops.roomwright.generate()

    cells = []
    for function in (partial(api.generate, picture=folder / "view.png", libraries=scene.libraries), operator):
        api.open_room(empty)
        cells.append(scene.clock.call(function).cell())
    source = ["--room", empty, "--picture", folder / "view.png", *scene.assets]
    row("Picture source", *cells, scene.clock.command("generate", *source, "-o", scene.folder / "seen.blend").cell())


FEATURES = {feature.__name__: feature for feature in (check, edit, tweaks, compose, export, preview, capture)}
