"""Scenes laid out as Bonsai and Home Builder lay out theirs."""

import bpy
import pytest
from library_files import SOFA, add_object, block, empty_blender

from roomwright.addon.blender.reading import MARK, read_scene

WALLS = [((-0.2, -0.2), (5.2, 0)), ((-0.2, 4), (5.2, 4.2)), ((-0.2, 0), (0, 4)), ((5, 0), (5.2, 4))]


def box(name, low, high, parent=None, **properties):
    item = add_object(name, block(low, high))
    item.parent = parent
    for key, value in properties.items():
        item[key] = value
    return item


def cut(wall, cutter):
    wall.modifiers.new("Boolean", "BOOLEAN").object = cutter


def test_bonsai():
    empty_blender()
    box("IfcSlab/Slab", (-0.2, -0.2, -0.2), (5.2, 4.2, 0))
    for low, high in WALLS:
        box("IfcWallStandardCase/Wall", (*low, 0), (*high, 2.6))
    box("IfcDoor/Tür", (1, -0.1, 0), (1.9, 0.02, 2.05))
    box("IfcOpeningElement/Opening", (1, -0.6, 0), (1.9, 0.6, 2.05)).display_type = "WIRE"
    box("IfcFurniture/Schrank", (4.4, 0, 0), (5, 4, 2.6))
    for name, left, right in (("Kitchen", 0, 2), ("Living room", 2, 5)):
        box(f"IfcSpace/{name}", (left, 0, 0), (right, 4, 2.6)).hide_viewport = True
    add_object("IfcFurnitureType/Sofa", SOFA.moved(2, 2))
    layout = read_scene(bpy.context.scene)
    rooms = [(room.name, round(room.area, 2), room.floor, round(room.height, 2)) for room in layout.rooms]
    assert rooms == [("living room", 12, 0, 2.6), ("kitchen", 8, 0, 2.6)]
    assert any(door.width == pytest.approx(0.9, abs=0.03) for door in layout.rooms[1].doors)
    assert [placement.wish.name for placement in layout.placements] == ["IfcFurniture/Schrank"]
    assert layout.reading.unit == 1 and not layout.reading.doubts


def test_home_builder():
    """Doors and cabinets are unrendered cages, parented to their wall, whose children are their parts."""
    empty_blender()
    box("Floor", (-0.2, -0.2, -0.01), (5.2, 4.2, 0), IS_FLOOR_BP=True)
    front, back, *_ = (box("Wall", (*low, 0), (*high, 2.6), IS_WALL_BP=True) for low, high in WALLS)
    door = box("Door", (1, -0.21, -0.01), (1.9, 0.01, 2.05), front, IS_ENTRY_DOOR_BP=True)
    box("Slab", (1, -0.1, 0), (1.9, -0.06, 2.05), door)
    cut(front, door)
    cabinet = box("Tall Cabinet", (0, 3.4, 0), (5, 4, 2.6), back, IS_FRAMELESS_CABINET_CAGE=True)
    box("Carcass", (0, 3.42, 0), (5, 4, 2.6), cabinet)
    box("Front", (0, 3.4, 0.1), (5, 3.42, 2.6), cabinet)
    box("Dimension", (1, 1, 0), (4, 1.02, 0.02), back, IS_2D_ANNOTATION=True)
    door.hide_render = cabinet.hide_render = True
    layout = read_scene(bpy.context.scene)
    (room,) = layout.rooms
    assert room.area == pytest.approx(20, abs=0.01) and [round(one.width, 1) for one in room.openings] == [0.9]
    assert [placement.wish.name for placement in layout.placements] == ["Tall Cabinet"]
    cabinet[MARK] = "ignore"
    assert not read_scene(bpy.context.scene).placements
