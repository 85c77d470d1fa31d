"""The check finds what passes through the building, floats, hangs over a hole or blocks the stairs."""

import bpy
import numpy as np
import pytest
from lofty_rooms import modelled
from mathutils import Matrix

from roomwright.addon import api
from roomwright.addon.core.geometry import front_of

ATTIC, MEZZANINE, STAIRWELL = 1002, 1009, 1007


def generated(seed, prompt=None, scale=1.0):
    model = modelled(seed)
    for item in bpy.context.scene.objects:
        item.matrix_world = Matrix.Scale(scale, 4) @ item.matrix_world
    return model, api.generate(prompt or model.prompt, source="draft", clutter=0, units=1 / scale).layout


def first(layout, category):
    return next(placement for placement in layout.placements if placement.asset.kind.category == category)


def kinds_after(placement, position, scale=1.0):
    bpy.context.view_layer.update()
    item = bpy.data.objects[placement.name]
    before = item.matrix_world.copy()
    item.matrix_world.translation = np.multiply(position, scale)
    bpy.context.view_layer.update()
    kinds = {fault.kind for fault in api.check() if placement.name in fault.objects}
    item.matrix_world = before
    return kinds


@pytest.mark.parametrize("scale", [1.0, 40.0])
def test_tolerances_are_real_metres_in_an_attic(scale):
    model, layout = generated(ATTIC, "a bedroom with a pendant light", scale)
    assert api.check() == []
    bed, light = first(layout, "bed"), first(layout, "pendant light")
    assert kinds_after(bed, np.add(bed.position, (0, 0, 0.002)), scale) == set()
    assert "floating" in kinds_after(bed, np.add(bed.position, (0, 0, 0.03)), scale)
    assert "floating" in kinds_after(light, np.add(light.position, (0, 0, -0.05)), scale)
    eaves = model.rooms[0].soffits[0].outline.mean(axis=0)
    assert "outside" in kinds_after(light, (*eaves, light.position[2] - 0.5), scale)


def test_what_is_moved_onto_the_stairs_or_over_their_well_is_found():
    model, layout = generated(STAIRWELL)
    assert api.check() == []
    (below, above), bed, sofa = model.rooms, first(layout, "nightstand"), first(layout, "armchair")
    foot, second, *_, before_head, head = np.array(below.stairs[0].path)
    assert {"floating", "over a hole"} <= kinds_after(bed, (*(head + before_head)[:2] / 2, above.floor))
    onward = (head - before_head)[:2] / np.linalg.norm((head - before_head)[:2])
    assert "blocked stairs" in kinds_after(bed, (*head[:2] + 0.45 * onward, above.floor))
    assert {"outside", "blocked stairs"} <= kinds_after(sofa, (*(foot + second)[:2] / 2, 0))


def test_a_mezzanine_and_the_room_under_it_are_both_furnished_and_sound():
    model, layout = generated(MEZZANINE)
    assert api.check() == []
    assert first(layout, "bed").position[2] == pytest.approx(model.rooms[1].floor, abs=0.005)
    assert first(layout, "sofa").position[2] == pytest.approx(0, abs=0.005)
    item = bpy.data.objects[first(layout, "coffee table").name]
    for sentence, room in (("onto the mezzanine", model.rooms[1]), ("downstairs", model.rooms[0])):
        api.edit(f"move {item.name} {sentence}")
        assert item.matrix_world.translation.z == pytest.approx(room.floor, abs=0.005)
    picture = first(layout, "painting")
    assert "floating" in kinds_after(picture, np.add(picture.position, (*0.05 * front_of(picture.yaw), 0)))


def test_a_shelf_is_not_held_up_by_what_stands_on_it():
    _, layout = generated(ATTIC, "a room with a wall shelf and a vase on the shelf")
    shelf = first(layout, "wall shelf")
    assert first(layout, "vase").support == shelf.name
    assert kinds_after(shelf, np.add(shelf.position, (*0.05 * front_of(shelf.yaw), -0.1))) == {"floating"}


def test_edits_and_repairs_keep_to_the_roof():
    model, layout = generated(ATTIC, "a bedroom with a wardrobe and an armchair")
    api.edit("move the armchair under the slope")
    api.edit("add a bookcase")
    assert api.check() == []
    eaves = model.rooms[0].soffits[0].outline.mean(axis=0)
    bpy.data.objects[first(layout, "wardrobe").name].matrix_world.translation = (*eaves, 0)
    bpy.context.view_layer.update()
    assert api.check()
    api.finish(api.fixing(api.Options()))
    assert api.check() == []
