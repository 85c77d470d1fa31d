"""Reads and furnishes Sweet Home 3D's nine example homes, and compares their rooms with the stated areas.

    python benchmarks/sweet_home.py sweethome3d.jar -o DIR [--boxes] [--emptied] [--only NAME ...]

The jar is in Debian's sweethome3d package. Each home is packed as a .sh3d with its models, or with --boxes read as a
bare Home.xml. --emptied first takes out its furniture and lamps, and leaves what is building. DIR gets each furnished
.blend with its record, and a picture of each storey from above.

A stated room is one whose floor is shown and that is not named "Roof". Its area is that of its own polygon, as
Sweet Home 3D gives it. A stairwell within that polygon counts as part of the room on both sides of the comparison.
Faults among the home's own pieces are its author's, and are counted apart.
"""

import argparse
import time
import zipfile
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

import bpy
import numpy as np
import shapely
from PIL import Image

import roomwright

EXAMPLES = "com/eteks/sweethome3d/io/resources/examples/"
PROMPT = "a family home"
TOLERANCE = 0.02
BUILDING = ("roof", "stair", "railing", "beam", "slope", "door", "radiator", "pipe", "pole", "window", "fireplace")
SIDE = 560


def stated_rooms(home):
    """Yields each one's name, floor height and polygon, in metres with y up."""
    elevations = {level.get("id"): float(level.get("elevation")) / 100 for level in home.iter("level")}
    for room in home.iter("room"):
        if room.get("floorVisible") != "false" and room.get("name") != "Roof":
            corners = [(float(point.get("x")) / 100, -float(point.get("y")) / 100) for point in room.iter("point")]
            yield room.get("name", ""), elevations.get(room.get("level"), 0), shapely.Polygon(corners)


def area_error(polygon, floor, rooms):
    """Returns by what share the room that was read there differs from the stated area."""
    stated = shapely.make_valid(polygon)
    level = [room for room in rooms if abs(room.floor - floor) < 0.02]
    if not level:
        return -1.0
    room = max(level, key=lambda room: (shapely.Polygon(room.outline) & stated).area)
    voids = shapely.union_all([shapely.Polygon(hole).buffer(0) for hole in room.holes]) - stated
    return (shapely.Polygon(room.outline) - voids).area / polygon.area - 1


def empty(home):
    for piece in list(home):
        is_furniture = piece.tag in ("pieceOfFurniture", "light", "furnitureGroup")
        if is_furniture and not any(word in piece.get("name").lower() for word in BUILDING):
            home.remove(piece)


def write_home(home, jar, path, boxes):
    """Returns the file. In an archive, each model has a number, and one of several files has a folder."""
    if boxes:
        path.with_suffix(".xml").write_bytes(ElementTree.tostring(home))
        return path.with_suffix(".xml")
    with zipfile.ZipFile(path.with_suffix(".sh3d"), "w") as archive:
        entries = {}
        for piece in home.iterfind(".//*[@model]"):
            model = PurePosixPath(piece.get("model"))
            if model not in entries and model.parent.name == model.stem:
                entries[model] = f"{len(entries)}/{model.name}"
                for name in (name for name in jar.namelist() if PurePosixPath(name).parent == model.parent):
                    archive.writestr(f"{len(entries) - 1}/{PurePosixPath(name).name}", jar.read(name))
            elif model not in entries:
                entries[model] = str(len(entries))
                archive.writestr(entries[model], jar.read(str(model)))
            piece.set("model", entries[model])
        archive.writestr("Home.xml", ElementTree.tostring(home))
    return path.with_suffix(".sh3d")


def from_above(rooms, path):
    """Saves the storeys side by side, each cut 1.9 m above its floor and lit evenly."""
    scene, corners = bpy.context.scene, np.concatenate([room.corners for room in rooms])
    scene.camera = bpy.data.objects.new("Above", bpy.data.cameras.new("Above"))
    scene.collection.objects.link(scene.camera)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", np.ptp(corners, axis=0).max() + 1
    scene.camera.data.clip_start, scene.camera.data.clip_end = 0.001, 2.3
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.resolution_percentage, scene.cycles.samples, scene.cycles.use_denoising = 100, 6, False
    # The colour of each surface, darkened in corners, needs no light under the ceilings.
    for material in bpy.data.materials:
        nodes, links = material.node_tree.nodes, material.node_tree.links
        occlusion, emission = nodes.new("ShaderNodeAmbientOcclusion"), nodes.new("ShaderNodeEmission")
        occlusion.samples, occlusion.inputs["Distance"].default_value = 3, 0.25
        occlusion.inputs["Color"].default_value = (*(0.1 + 0.9 * np.array(material.diffuse_color[:3])), 1)
        links.new(occlusion.outputs["Color"], emission.inputs["Color"])
        links.new(emission.outputs[0], material.node_tree.get_output_node("ALL").inputs["Surface"])
        material.cycles.emission_sampling = "NONE"
    floors = sorted({round(room.floor, 1) for room in rooms})
    sheet = Image.new("RGB", (SIDE * len(floors), SIDE))
    for column, floor in enumerate(floors):
        scene.camera.location = (*(corners.min(axis=0) + corners.max(axis=0)) / 2, floor + 1.9)
        scene.render.filepath = str(path.resolve())
        bpy.ops.render.render(write_still=True)
        with Image.open(path) as picture:
            sheet.paste(picture, (SIDE * column, 0))
    sheet.save(path)


def measure(name, home, jar, parsed):
    """Furnishes one home, prints its row, and returns its rooms' errors and its faults."""
    stated = list(stated_rooms(home))
    if parsed.emptied:
        empty(home)
    file, start = write_home(home, jar, parsed.output / name, parsed.boxes), time.perf_counter()
    options = roomwright.Options(source="draft", seed=parsed.seed)
    record = roomwright.finish(roomwright.furnishing_file(PROMPT, file, options))
    seconds, layout = time.perf_counter() - start, record.layout
    roomwright.save(record, parsed.output / f"{name}.blend")
    errors = [area_error(polygon, floor, layout.rooms) for _, floor, polygon in stated]
    placed = {one.name for one in layout.placements if not one.existing}
    found = roomwright.check()
    faults = [fault for fault in found if not fault.is_own]
    print(
        f"| {name} | {len(stated)} | {len(layout.rooms)} | {max(np.abs(errors)):.1%} | {len(placed)} | {len(faults)} "
        f"| {len(found) - len(faults)} | {seconds:.0f} |"
    )
    for (room, _, polygon), error in zip(stated, errors, strict=True):
        if abs(error) > TOLERANCE:
            print(f"    “{room}” is stated as {polygon.area:.2f} m², and differs by {error:+.1%}.")
    for fault in faults:
        print(f"    {fault.kind}: {fault.message}")
    if not parsed.no_pictures:
        from_above(layout.rooms, parsed.output / f"{name}.png")
    return errors, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jar", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--only", nargs="+", default=[""], metavar="NAME")
    parser.add_argument("--seed", type=int, default=0)
    for flag in ("--boxes", "--emptied", "--no-pictures"):
        parser.add_argument(flag, action="store_true")
    parsed = parser.parse_args()
    parsed.output.mkdir(parents=True, exist_ok=True)
    print("| Home | Stated rooms | Read | Worst area | Placed | Faults | Its author's | Seconds |\n" + "|---" * 8 + "|")
    with zipfile.ZipFile(parsed.jar) as jar:
        members = [name for name in sorted(jar.namelist()) if name.startswith(EXAMPLES) and name.endswith(".xml")]
        results = [
            measure(Path(member).stem, ElementTree.fromstring(jar.read(member)), jar, parsed)
            for member in members
            if any(part in Path(member).stem for part in parsed.only)
        ]
    errors = np.abs([error for errors, _ in results for error in errors])
    print(f"{(errors <= TOLERANCE).sum()} of {len(errors)} rooms are within {TOLERANCE:.0%} of their stated areas.")
    print(f"{sum(not faults for _, faults in results)} of {len(results)} homes are furnished with no fault.")


if __name__ == "__main__":
    main()
