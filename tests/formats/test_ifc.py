import re
import sys

import bpy
import numpy as np
import pytest
from format_files import areas, bounds, ifc_text, marked, opened, reach, zipped

from roomwright.addon.blender.formats.ifc_products import read_products
from roomwright.addon.core.errors import RoomwrightError


def test_spaces_are_rooms_on_their_finished_floors(tmp_path):
    notes = opened(tmp_path / "Haus ü.ifc", ifc_text())
    assert notes == [
        "The space “Whole flat” is not taken as a room: it holds other spaces.",
        "The space “Treppe” is not taken as a room: stairs fill it.",
    ]
    assert areas() == [("Living room", 0.05, 20), ("Bedroom", 3.05, 20)]
    assert marked("door") == ["Tür", "Tür.001"] and marked("furniture") == ["M_Bed"]
    assert np.allclose(bounds("M_Bed"), [(3, 2, 3.05), (4.6, 4, 3.55)], atol=1e-5)
    assert [reach((x, 2, 1), (0, -1, 0)) for x in (0.9, 1.4, 2)] == [2, np.inf, 2]
    assert "M_Bed" in bpy.data.collections["First"].objects


def test_a_zipped_ifc2x3_model_on_the_map_comes_to_the_origin(tmp_path):
    notes = opened(tmp_path / "a.ifczip", zipped(**{"a.ifc": ifc_text("IFC2X3", (450_000, 5_400_000, 0))}))
    assert "moved by (-450000, -5400000, 0) m" in notes[0]
    assert areas() == [("Living room", 0.05, 20), ("Bedroom", 3.05, 20)]
    assert np.allclose(bounds("M_Bed")[0], (3, 2, 3.05), atol=1e-4)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:5000], "cut off"),
        (lambda text: "<ifcXML/>", "not IFC in its usual STEP form"),
        (lambda text: text.replace("'IFC4'", "'IFC9'"), "not sound IFC"),
    ],
)
def test_bad_models_are_explained(tmp_path, damage, message):
    (tmp_path / "a.ifc").write_text(damage(ifc_text()))
    with pytest.raises(RoomwrightError, match=message):
        read_products(tmp_path / "a.ifc")


def test_elements_that_are_lost_are_reported(tmp_path):
    (tmp_path / "a.ifc").write_text(re.sub(r"#\d+=IFCEXTRUDEDAREASOLID.*", "", ifc_text(), count=1))
    damage, lost = read_products(tmp_path / "a.ifc")[1]
    assert damage.startswith("a.ifc is damaged") and lost.endswith("left out: Living room.")


def test_a_missing_library_is_named_with_its_remedy(tmp_path, monkeypatch):
    for name in ("ifc", "ifc_products"):
        monkeypatch.delitem(sys.modules, f"roomwright.addon.blender.formats.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "ifcopenshell", None)
    with pytest.raises(RoomwrightError, match=r"Reading a.ifc needs ifcopenshell.*\[formats\]"):
        opened(tmp_path / "a.ifc", "")
