"""Rooms as artists model them, built from a known Room so that what is read can be compared with it."""

import random
from dataclasses import dataclass, field, replace

import bpy
import numpy as np
from mathutils import Matrix
from mathutils.geometry import tessellate_polygon

from roomwright.addon.core.geometry import contains, pose_matrix, transform, vec2
from roomwright.addon.core.scene.architecture import Opening
from roomwright.addon.core.scene.room import Room

CUBE = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)], dtype=float)
CUBE_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
DOOR = Opening("door", (0.5, 0), (1.4, 0), 0, 2.05)
WINDOW = Opening("window", (2, 4), (3.5, 4), 0.9, 2.1)
ROOM = Room("room", ((0, 0), (5, 0), (5, 4), (0, 4)), 0, 2.7, (DOOR, WINDOW))


def new_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return bpy.context.scene


def block(low, high, frame=None):
    points = CUBE * np.subtract(high, low) + low
    return (points if frame is None else transform(points, frame)), CUBE_FACES


def add(name, *shapes, parent=None, collection=None):
    points, faces = [], []
    for vertices, polygons in shapes:
        faces += [[len(points) + index for index in polygon] for polygon in polygons]
        points += np.asarray(vertices).tolist()
    made = bpy.data.objects.new(name, bpy.data.meshes.new(name) if shapes else None)
    if shapes:
        made.data.from_pydata(points, [], faces)
    made.parent = parent
    (collection or bpy.context.scene.collection).objects.link(made)
    return made


def wall_frame(wall):
    frame = np.eye(4)
    frame[:2, 0], frame[:2, 1], frame[:2, 3] = wall.along, wall.inward, wall.start
    return frame


def span_of(opening, wall):
    return sorted((np.array([opening.start, opening.end]) - wall.start) @ wall.along)


def wall_shapes(room, wall, thickness, holed=True):
    """Piers, lintels and aprons, as boxes, or as sheets where the wall has no thickness."""
    holes = sorted(
        (*span_of(o, wall), o.bottom, o.top) for o in room.openings if holed and room.nearest_wall(o.centre) is wall
    )
    stops = [0, *(end for hole in holes for end in hole[:2]), wall.length]
    patches = [(start, end, 0, room.height) for start, end in zip(stops[::2], stops[1::2], strict=True)]
    patches += [(a, b, *z) for a, b, bottom, top in holes for z in ((0, bottom), (top, room.height)) if z[1] > z[0]]
    frame = wall_frame(wall)
    if thickness:
        return [block((a, -thickness, low), (b, 0, high), frame) for a, b, low, high in patches]
    sheets = [np.array([(a, 0, low), (b, 0, low), (b, 0, high), (a, 0, high)]) for a, b, low, high in patches]
    return [(transform(sheet, frame), [(0, 1, 2, 3)]) for sheet in sheets]


def cap(room, z):
    points = [(*corner, z) for corner in room.corners]
    return points, tessellate_polygon([points])


def sheet(low, high, z):
    return [(low[0], low[1], z), (high[0], low[1], z), (high[0], high[1], z), (low[0], high[1], z)], [range(4)]


def shell(room=ROOM, thickness=0.1):
    walls = [shape for wall in room.walls for shape in wall_shapes(room, wall, thickness)]
    return [cap(room, 0), cap(room, room.height), *walls]


def table(frame):
    legs = [block((x, y, 0), (x + 0.05, y + 0.05, 0.71), frame) for x in (-0.5, 0.45) for y in (-0.3, 0.25)]
    return [block((-0.5, -0.3, 0.71), (0.5, 0.3, 0.75), frame), *legs]


def random_room(rng):
    w, d = rng.uniform(4.6, 8), rng.uniform(4.4, 6.5)
    x, y = rng.uniform(2.6, w - 1.5), rng.uniform(2.6, d - 1.5)
    arc = [(w - 1.2 + 1.2 * np.cos(a), d - 1.2 + 1.2 * np.sin(a)) for a in np.linspace(0, np.pi / 2, 7)]
    outline = rng.choice([
        [(0, 0), (w, 0), (w, d), (0, d)],
        [(0, 0), (w, 0), (w, y), (x, y), (x, d), (0, d)],
        [(0, 0), (w, 0), (w, y), (x, d), (0, d)],
        [(0, 0), (w, 0), (w - 0.9, d), (0, d - 0.7)],
        [(0, 0), (w, 0), *arc, (0, d)],
        [(0, 0), (w, 0), (w, d), (2.9, d), (2.9, d - 0.35), (1.4, d - 0.35), (1.4, d), (0, d)],
    ])  # fmt: skip
    height, left, sill = rng.uniform(2.4, 3.4), rng.uniform(0.6, 1.5), rng.uniform(0.6, 1.1)
    door = Opening("door", (left, 0), (left + 0.9, 0), 0, rng.choice((2.05, 2.05, 2.1, height)))
    window = Opening("window", (3.0, 0), (3.0 + rng.uniform(0.6, 1.3), 0), sill, 2.15)
    return Room("room", tuple(map(vec2, outline)), 0, height, (door, window))


@dataclass
class Modelled:
    room: Room
    """What should be read, in world metres."""
    habits: list[str]
    furniture: dict[str, str] = field(default_factory=dict)
    """Each piece's support, by its name."""


def model_awkward_room(seed):
    """Replaces the open file with a room made by a seeded choice of modelling habits."""
    rng, scene = random.Random(seed), new_scene()
    room = random_room(rng)
    chances = {
        "one mesh": 0.4, "no ceiling": 0.3, "open wall": 0.25, "flipped": 0.3, "mirrored": 0.3, "centimetres": 0.25,
        "far": 0.4, "instanced": 0.2, "skirting": 0.4, "leaves": 0.5, "slab": 0.4, "ground": 0.25, "applied": 0.3,
        "booleans": 0.2, "furnished": 0.7,
    }  # fmt: skip
    habits = [habit for habit, chance in chances.items() if rng.random() < chance]
    thickness = rng.choice((0.1, 0.3) if "booleans" in habits else (0, 0, 0.05, 0.2, 0.4))
    building = bpy.data.collections.new("Stuff")
    walls = room.walls[:-1] if "open wall" in habits else room.walls
    low, high = room.corners.min(axis=0) - thickness, room.corners.max(axis=0) + thickness
    boxy = "slab" in habits and len(room.walls) != 4 and "open wall" not in habits
    floor = (
        block((*low, -0.2), (*high, 0)) if boxy or ("slab" in habits and "open wall" not in habits) else cap(room, 0)
    )
    shapes = [[floor], *(wall_shapes(room, wall, thickness, "booleans" not in habits) for wall in walls)]
    if "no ceiling" not in habits:
        shapes.append(
            [block((*low, room.height), (*high, room.height + 0.2)) if "slab" in habits else cap(room, room.height)]
        )
    if "one mesh" in habits and "booleans" not in habits:
        shapes = [[shape for group in shapes for shape in group]]
    elif rng.random() < 0.5:
        shapes = [[shape] for group in shapes for shape in group]
    made = [add(rng.choice(("Cube", "Plane", "壁", "Sofa")) + ".9", *group, collection=building) for group in shapes]
    for opening in room.openings:
        (a, _), (b, _) = opening.start, opening.end
        if "booleans" in habits:
            cutter = add(
                "Cutter", block((a, -1, opening.bottom or -0.1), (b, 0.5, opening.top + 0.001)), collection=building
            )
            cutter.display_type = "WIRE"
            made[1].modifiers.new("Hole", "BOOLEAN").object = cutter
        if "leaves" in habits and opening.top < room.height:
            casing = [block((x - 0.04, 0, opening.bottom), (x + 0.04, 0.02, opening.top)) for x in (a, b)]
            add("Frame", *casing, collection=building)
            add(
                "Leaf", block((a, -0.04, opening.bottom), (b, rng.choice((0, -0.01)), opening.top)), collection=building
            )
    if "skirting" in habits:
        add("Trim", *(block((0, 0, 0), (w.length, 0.02, 0.12), wall_frame(w)) for w in walls[1:]), collection=building)
    if "ground" in habits:
        add("Land", block((-30, -30, -0.5), (30, 30, -0.25)), collection=building)
    root = add("Root")
    if "instanced" in habits:
        root.instance_type, root.instance_collection = "COLLECTION", building
    else:
        scene.collection.children.link(building)
    furniture = _furnish(room, rng) if "furnished" in habits else {}
    unit = scene.unit_settings.scale_length = 0.01 if "centimetres" in habits else 1.0
    far = (rng.uniform(-300, 300), rng.uniform(-300, 300), rng.uniform(-5, 40)) if "far" in habits else (0, 0, 0)
    pose = pose_matrix(far, rng.choice((0, 90, rng.uniform(0, 360)))) @ np.diag(
        [-1 if "mirrored" in habits else 1, 1, 1, 1]
    )
    to_units = Matrix(np.diag([1 / unit] * 3 + [1]) @ pose)
    for item in bpy.data.objects:
        if item.data and "flipped" in habits and rng.random() < 0.6 and "booleans" not in habits:
            item.data.flip_normals()
        if item.data and "applied" in habits and "booleans" not in habits:
            item.data.transform(to_units)
        elif item is root:
            item.matrix_world = to_units if "applied" not in habits or "booleans" in habits else Matrix()
        elif not item.parent and (item.name in scene.objects):
            item.parent = root
    if "open wall" in habits:
        gap = Opening("gap", vec2(room.walls[-1].start), vec2(room.walls[-1].end), 0, room.height)
        room = replace(room, openings=(*room.openings, gap))
    return Modelled(room.transformed(pose), [*habits, f"{thickness} thick", f"{len(room.walls)} walls"], furniture)


def _furnish(room, rng):
    spot = pose_matrix((1.6, 2.0, 0), rng.uniform(0, 360))
    assert contains(room.corners, spot[:2, 3])
    top, *legs = table(spot)
    add("Legs", *legs, parent=add("Desk", top))
    add("Vase", block((-0.05, -0.05, 0.75), (0.05, 0.05, 1.0), spot))
    add("Rug", block((-0.9, -0.7, 0), (0.9, 0.7, 0.01), spot))
    frame = wall_frame(room.walls[1])
    add("Wardrobe", block((0.5, 0, 0), (1.7, 0.6, 2.2), frame))
    add("Picture", block((1.9, 0, 1.2), (2.4, 0.03, 1.8), frame))
    return {"Desk": "floor", "Vase": "Desk", "Rug": "floor", "Wardrobe": "floor", "Picture": "wall"}
