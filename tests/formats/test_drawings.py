from itertools import pairwise

import bpy
import numpy as np
import pytest
from format_files import SVG_PLAN, areas, draw_flat, dxf_text, opened, rectangle, stated_rooms

from roomwright.addon.blender.units import STATED, metres_per_unit
from roomwright.addon.core.errors import RoomwrightError


def unit():
    return bpy.context.scene.get(STATED) and metres_per_unit(bpy.context.scene)


@pytest.mark.parametrize("units", [4, 6, 0], ids=["true unit", "wrong unit", "no unit"])
def test_labelled_curves_are_rooms_and_a_written_area_gives_the_scale(tmp_path, units):
    opened(tmp_path / "a.dxf", dxf_text(draw_flat, units))
    assert areas() == [("bedroom", 0, 12e6), ("living room", 0, 20e6)] and unit() == 0.001


def test_loose_lines_and_arcs_on_the_map_close_into_a_room(tmp_path):
    def draw(document, space):
        corners = np.array([(4, 4), (0, 4), (0, 0), (4, 0)]) + 1e6
        for start, end in pairwise(corners):
            space.add_line(start, end)
        space.add_arc((1e6 + 4, 1e6 + 2), 2, -90, 90)
        document.layers.add("Old").off()
        space.add_circle(corners[0], 1, dxfattribs={"layer": "Old"})

    assert "moved by" in opened(tmp_path / "a.dxf", dxf_text(draw, 6))[0]
    ((_, _, shape),) = stated_rooms()
    assert shape.area == pytest.approx(16 + 2 * np.pi, rel=0.003) and unit() == 1


def test_a_layer_of_rooms_and_a_label_that_we_do_not_know(tmp_path):
    def draw(_, space):
        space.add_lwpolyline(rectangle(0, 0, 4, 4), close=True, dxfattribs={"layer": "A-AREA"})
        space.add_lwpolyline(rectangle(4.1, 0, 7.1, 4), close=True)
        for text, x in (("Kitchen", 2), ("Zimmer", 5), ("Bathroom", 20)):
            space.add_text(text).set_placement((x, 2))

    assert "are not rooms: Bathroom" in opened(tmp_path / "a.dxf", dxf_text(draw, 6))[0]
    assert areas() == [("kitchen", 0, 16), ("zimmer", 0, 12)]


def test_svg_shapes_named_as_rooms_keep_their_own_units_with_y_up(tmp_path):
    opened(tmp_path / "a.svg", SVG_PLAN)
    assert areas() == [("kitchen", 0, 100_000), ("living room", 0, 200_000)] and unit() == 0.01
    assert stated_rooms()[0][2].bounds == (560, -450, 860, -50)


def test_a_plan_that_names_no_room_leaves_its_closed_curves_to_choose_from(tmp_path):
    (note,) = opened(tmp_path / "a.svg", SVG_PLAN.replace("id=", "class="))
    closed = [item for item in bpy.context.scene.objects if item.data.splines[0].use_cyclic_u]
    assert not stated_rooms() and not unit() and len(closed) == 4
    assert "has 4 closed curves" in note and "select a closed curve" in note


def test_scattered_things_that_bear_their_rooms_names_are_not_rooms(tmp_path):
    things = "".join(
        f'<rect id="light.{name}" x="{x}" y="{x}" width="9" height="9"/>' for name, x in (("kitchen", 5), ("hall", 60))
    )
    (note,) = opened(tmp_path / "a.svg", f'<svg><rect width="99" height="99"/>{things}</svg>')
    assert not stated_rooms() and "does not say which are rooms" in note


def repeated_groups(depth):
    groups = (f'<g id="g{k + 1}">' + f'<use href="#g{k}"/>' * 10 + "</g>" for k in range(depth))
    return f'<svg><rect id="g0" width="1" height="1"/>{"".join(groups)}</svg>'


def repeated_block(document, space):
    document.blocks.new("Tile").add_line((0, 0), (1, 1))
    space.add_blockref("Tile", (0, 0)).grid((1000, 1000), (1, 1))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.svg", SVG_PLAN[:200], "Cannot read a.svg as SVG"),
        ("a.svg", '<svg><image href="plan.png"/></svg>', "must be traced"),
        ("a.svg", '<svg><g id="a"><use href="#a"/></g></svg>', "holds itself"),
        ("a.svg", repeated_groups(9), "past the limit"),
        ("a.dxf", dxf_text(repeated_block), "past the limit"),
        ("a.dxf", dxf_text(draw_flat)[:-500], "Cannot read a.dxf as DXF"),
        ("a.dxf", b"AC1027\0\0\0", "Cannot read a.dxf as DXF"),
    ],
    ids=["cut svg", "picture", "loop", "many uses", "many blocks", "cut dxf", "dwg"],
)
def test_bad_plans_are_explained(tmp_path, name, content, message):
    with pytest.raises(RoomwrightError, match=message):
        opened(tmp_path / name, content)
