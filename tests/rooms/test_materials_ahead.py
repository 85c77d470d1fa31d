import bpy

from roomwright.addon import api
from roomwright.addon.core.jobs import PLACING


def test_patterns_are_made_before_placing_and_go_if_it_is_cancelled():
    api.open_room()
    job = api.generating("a bedroom", api.Options(source="draft", clutter=0))
    while next(job) is not PLACING:
        pass
    assert "Roomwright Bedding" in bpy.data.node_groups and not bpy.data.objects
    job.close()
    assert not bpy.data.node_groups
