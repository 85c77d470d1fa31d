"""Whatever a scene holds, reading gives rooms that a record can hold, or none, or one clear message."""

from contextlib import suppress

import bpy
import numpy as np
import pytest
from awkward_rooms import add, block, new_scene, sheet, shell

from roomwright import RoomwrightError
from roomwright.addon.blender.reading import MARK, MARKS, read_scene
from roomwright.addon.core.geometry import pose_matrix
from roomwright.addon.core.scene.validation import validate_room


def jumble(seed):
    rng, scene = np.random.default_rng(seed), new_scene()
    if rng.random() < 0.7:
        add("Room", *(shape for shape in shell(thickness=rng.choice((0, 0.1))) if rng.random() < 0.8))
    for _ in range(rng.integers(1, 9)):
        low, size = rng.uniform((-1, -1, -0.2), (5, 4, 2)).round(1), rng.choice((0, 0.05, 0.5, 2, 2.7, 5), 3)
        low[2] *= rng.random() < 0.5
        shapes = (
            block(low, low + size, pose_matrix((0, 0, 0), rng.choice((0, 0, 30)))),
            sheet(low[:2], (low + size)[:2], low[2]),
            (rng.uniform(0, 4, (9, 3)), np.arange(9).reshape(3, 3).tolist()),
            ([low, low + size], []),
        )
        made = add(rng.choice(("Cube", "Door", "Bed", "Floor")), shapes[rng.choice(4, p=(0.6, 0.2, 0.1, 0.1))])
        made.scale.x = rng.choice((1, 1, 1, -1, 0))
        if rng.random() < 0.15:
            made[MARK] = str(rng.choice(MARKS))
    factor = rng.choice((1, 1, 0.3, 40))
    for item in bpy.data.objects:
        item.scale *= factor
    return scene


@pytest.mark.parametrize("seed", range(40))
def test_a_jumble_of_shapes(seed):
    layout = None
    with suppress(RoomwrightError):
        layout = read_scene(jumble(seed))
    for room in layout.rooms if layout else ():
        validate_room(room)
        assert np.isfinite(room.building.vertices).all()
    assert not layout or {p.room for p in layout.placements} <= {room.name for room in layout.rooms}
