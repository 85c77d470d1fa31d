"""Bays, alcoves and chimney breasts are recognised from outlines, however those are turned or listed."""

import numpy as np
import pytest

from roomwright.addon.core.geometry import pose_matrix
from roomwright.addon.core.scene.architecture import Opening
from roomwright.addon.core.scene.features import find_features
from roomwright.addon.core.scene.room import Room

BOW = [(2.5 - 1.2 * np.cos(a), -0.6 * np.sin(a)) for a in np.linspace(0, np.pi, 9)]
BREAST = [(3.2, 4), (3.2, 3.6), (1.8, 3.6), (1.8, 4)]
HEARTH = [*BREAST[:2], (2.8, 3.6), (2.8, 3.9), (2.2, 3.9), (2.2, 3.6), *BREAST[2:]]
FIRESIDE = [("alcove", 1.8, 0.4), ("alcove", 1.8, 0.4), ("chimney breast", 1.4, 0.4)]
SQUARE = [(1.5, 0), (1.5, -0.7), (3.5, -0.7), (3.5, 0)]
CASES = {
    "box": ([], [], None, []),
    "square bay": (SQUARE, [], "window", [("bay", 2.0, 0.7)]),
    "canted bay": ([(1.2, 0), (1.8, -0.6), (3.2, -0.6), (3.8, 0)], [], "window", [("bay", 2.6, 0.6)]),
    "bowed bay": (BOW, [], "window", [("bay", 2.4, 0.6)]),
    "alcove": (SQUARE, [], None, [("alcove", 2.0, 0.7)]),
    "lobby": (SQUARE, [], "door", []),
    "wing": ([(1.5, 0), (1.5, -3), (3.5, -3), (3.5, 0)], [], "window", []),
    "breast": ([], BREAST, None, FIRESIDE),
    "open hearth": ([], HEARTH, None, FIRESIDE),
    "breast and bay": (SQUARE, BREAST, "window", sorted([*FIRESIDE, ("bay", 2.0, 0.7)])),
    "pilaster": ([], [(2.7, 4), (2.7, 3.8), (2.3, 3.8), (2.3, 4)], None, []),
    "U": ([], [(3.2, 4), (3.2, 2), (1.8, 2), (1.8, 4)], None, []),
}


def found(room):
    return sorted((f.kind, round(f.front.length, 2), round(f.depth, 2)) for f in find_features(room))


@pytest.mark.parametrize("case", CASES)
def test_features_are_found_at_any_turn(case):
    south, north, opening, expected = CASES[case]
    outline = [(0, 0), (0.5, 0), *south, (5, 0), (5, 4), *north, (0, 4)]
    middle = len(south) // 2
    openings = (Opening(opening, *south[middle - 1 : middle + 1], 0, 2),) if opening else ()
    rng = np.random.default_rng(0)
    for start in range(len(outline)):
        corners = (outline[start:] + outline[:start])[:: rng.choice((1, -1))]
        room = Room("room", tuple(corners), openings=openings)
        assert found(room.transformed(pose_matrix(rng.uniform(-9, 9, 3), rng.uniform(0, 360)))) == expected


@pytest.mark.parametrize("notch", [(2.0, 2.0), (0.4, 0.4), (1.4, 0.4)])
def test_an_l_shape_or_a_boxed_corner_has_none(notch):
    x, y = notch
    assert found(Room("room", ((0, 0), (5, 0), (5, 4 - y), (5 - x, 4 - y), (5 - x, 4), (0, 4)))) == []
