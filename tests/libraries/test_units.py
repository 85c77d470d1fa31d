import bpy
import numpy as np
import pytest
from format_files import collada_text
from library_files import (
    SOFA,
    add_object,
    block,
    catalogue_of,
    empty_blender,
    faces_front,
    wish,
    write_objs,
)
from PIL import Image


def write_blend(file, unit, **meshes):
    empty_blender()
    bpy.context.scene.unit_settings.scale_length = unit
    for name, mesh in meshes.items():
        add_object(name, mesh).asset_mark()
    bpy.ops.wm.save_as_mainfile(filepath=str(file))


def test_each_blend_has_its_own_unit_scale_unless_that_is_absurd(tmp_path):
    case = block((0, 0, 0), (4.3, 1.9, 1.2))
    write_blend(tmp_path / "a.blend", 0.1, accordion_case=case, sofa=SOFA.scaled(10, 10, 10))
    write_blend(tmp_path / "b.blend", 1.0, anvil=case.scaled(0.1, 0.1, 0.1))
    write_blend(tmp_path / "c.blend", 0.01, sofa=SOFA)
    catalogue = catalogue_of(tmp_path)
    for name in ("accordion case", "anvil"):
        assert catalogue.choose(wish(name)).size == pytest.approx((0.43, 0.19, 0.12), abs=1e-4)
    assert np.allclose([sofa.size for sofa in catalogue.candidates(wish("sofa"), 5)], [(2.1, 0.9, 0.85)] * 2, atol=1e-4)


def test_collada_keeps_its_unit_up_axis_and_texture(tmp_path):
    Image.new("RGB", (4, 4), "blue").save(tmp_path / "blue cloth.png")
    (tmp_path / "sofa_a.dae").write_text(collada_text(SOFA, "Z_UP", 0.0254, "blue%20cloth.png"))
    (tmp_path / "sofa_b.DAE").write_text(collada_text(SOFA, "Y_UP", 0.01))
    (tmp_path / "sofa_c.dae").write_text(collada_text(SOFA)[:900])
    catalogue = catalogue_of(tmp_path)
    sofas = sorted(catalogue.candidates(wish("sofa"), 5), key=lambda sofa: sofa.id)
    assert np.allclose([sofa.size for sofa in sofas], [(2.1, 0.9, 0.85)] * 2, atol=1e-3) and all(
        map(faces_front, sofas)
    )
    assert np.allclose([sofa.parts[0].materials[0].colour for sofa in sofas], [(0, 0, 1), (1, 0, 0)])
    assert ["sofa_c.dae" in note and "not sound Collada" in note for note in catalogue.notes] == [True]


def test_a_vague_word_takes_whichever_of_its_senses_the_library_has(tmp_path):
    write_objs(tmp_path, shelf_A=block((-0.6, -0.3, 0), (0.6, 0, 0.05)) + block((-0.4, -0.2, -0.18), (0.4, 0, 0)))
    catalogue = catalogue_of(tmp_path)
    assert catalogue.choose(wish("shelving unit", "oak shelf")).kind.category == "wall shelf"
    assert catalogue.choose(wish("shelving unit")) is None
