import bpy

from roomwright.addon.ui import runner


def test_the_panel_says_that_it_kept_a_file(tmp_path):
    (tmp_path / "a.glb").write_text("mine")
    assert bpy.ops.roomwright.export(filepath=str(tmp_path / "a.glb")) == {"FINISHED"}
    assert (tmp_path / "a.kept-1.glb").read_text() == "mine"
    assert "a.kept-1.glb" in runner.outcomes["export"].notes[-1]
