"""The artist settles a reading by selecting faces or a curve."""

import bpy
import pytest
from awkward_rooms import add, block, new_scene, sheet, shell

import roomwright
from roomwright.addon.blender.shell.tags import ROLE


def curve(points, closed=True):
    data = bpy.data.curves.new("Curve", "CURVE")
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.use_cyclic_u = closed
    for point, position in zip(spline.points, points, strict=True):
        point.co.xy = position
    bpy.context.scene.collection.objects.link(made := bpy.data.objects.new("Curve", data))
    made.select_set(True)
    return made


def select_faces(item, indices, editing):
    bpy.context.view_layer.objects.active = item
    item.select_set(True)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    bpy.ops.object.mode_set(mode="OBJECT")
    for index in indices:
        item.data.polygons[index].select = True
    bpy.ops.object.mode_set(mode="EDIT" if editing else "OBJECT")


def generate():
    return roomwright.generate("a bedroom", source="draft", clutter=0, own_room=True)


def areas(record):
    return [round(room.area, 2) for room in record.layout.rooms]


def test_a_bare_floor_is_never_a_quiet_success():
    new_scene()
    add("Plane", sheet((0, 0), (9, 8), 0))
    assert any("no walls were found" in line for line in generate().layout.unmet)


@pytest.mark.parametrize("editing", [False, True])
def test_selected_faces_settle_a_doubt_for_good(editing):
    new_scene()
    select_faces(add("Plane", sheet((0, 0), (5, 4), 0), sheet((5, 0), (30, 4), 0)), [0], editing)
    record = generate()
    assert areas(record) == [20] and not record.layout.reading.doubts
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.object.select_all(action="DESELECT")
    assert areas(roomwright.current_record()) == [20]


def test_a_table_top_that_happens_to_be_selected_is_not_the_floor():
    new_scene()
    add("Room", *shell())
    select_faces(add("Table", block((1, 1, 0), (3.5, 3, 0.75))), [5], True)
    assert areas(generate()) == [20]


def test_a_curve_on_the_floor_chooses_a_part_of_it():
    new_scene()
    add("Room", *shell())
    curve([(1.5, 0), (5, 0), (5, 4), (1.5, 4)])
    record = generate()
    assert areas(record) == [14] and "The floor is the selection in “Curve”." in record.notes
    assert min(p.position[0] for p in record.layout.placements) > 1.5


@pytest.mark.parametrize("unit", [1, 0.001])
def test_a_drawn_plan_is_built_and_then_read_as_built(unit):
    scene = new_scene()
    curve([(x / unit, y / unit) for x, y in [(0, 0), (6, 0), (6, 3), (4, 3), (4, 5), (0, 5)]])
    record = generate()
    (room,) = record.layout.rooms
    assert (record.unit, areas(record), len(room.doors)) == (unit, [26], 1) and room.windows
    assert {"walls", "floor", "ceiling"} <= {item.get(ROLE) for item in scene.objects}
    assert roomwright.current_record().layout.rooms[0].openings == room.openings
    assert [fault for fault in roomwright.check() if fault.kind != "unmet"] == []


def test_use_as_floor_replaces_what_it_traced_before():
    new_scene()
    floor = add("Plane", sheet((0, 0), (5, 4), 0), sheet((5, 0), (8, 4), 0))
    for indices, area in (([0], 20), ([0, 1], 32)):
        select_faces(floor, indices, True)
        roomwright.use_as_floor()
        bpy.ops.object.mode_set(mode="OBJECT")
        assert areas(roomwright.current_record()) == [area]


def test_an_open_curve_is_refused():
    new_scene()
    curve([(0, 0), (5, 0), (5, 4)], closed=False)
    with pytest.raises(roomwright.RoomwrightError, match="closed"):
        roomwright.use_as_floor()
    with pytest.raises(roomwright.RoomwrightError, match="only curves"):
        generate()
