"""From each kind of file to a furnished scene."""

import pytest
from format_files import HOUSE_ARCHIVE, SVG_PLAN, draw_flat, dxf_text, ifc_text, scan_text

import roomwright
from roomwright.addon.core.errors import RoomwrightError

FILES = {
    "a.sh3d": (lambda: HOUSE_ARCHIVE, 1, {"Living room": 20, "Bedroom #1": 20}),
    "a.json": (scan_text, 1, {"bedroom": 20}),
    "a.ifc": (ifc_text, 1, {"Living room": 20, "Bedroom": 20}),
    "a.dxf": (lambda: dxf_text(draw_flat), 0.001, {"living room": 20, "bedroom": 12}),
    "a.svg": (lambda: SVG_PLAN, 0.01, {"living room": 20, "kitchen": 10}),
}


def furnished(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return roomwright.finish(roomwright.furnishing_file("", path, roomwright.Options(source="draft", clutter=0)))


@pytest.mark.parametrize("name", FILES)
def test_every_room_is_furnished_without_a_fault(tmp_path, name):
    content, unit, areas = FILES[name]
    record = furnished(tmp_path / name, content())
    rooms, placed = record.layout.rooms, [one for one in record.layout.placements if not one.existing]
    assert {room.name: room.area for room in rooms} == pytest.approx(areas, rel=0.005)
    assert record.unit == pytest.approx(unit) and not record.layout.reading.doubts
    assert {one.room for one in placed} == set(areas) and all(room.doors or room.stairs for room in rooms)
    assert all(door.width < 2 for room in rooms for door in room.doors), "a wall between two rooms is no door"
    assert not roomwright.check()


def test_a_plan_that_names_no_room_is_refused_with_the_way_to_choose(tmp_path):
    with pytest.raises(RoomwrightError, match=r"none is named as a room.*export.*closed curve"):
        furnished(tmp_path / "a.svg", SVG_PLAN.replace("id=", "class="))
