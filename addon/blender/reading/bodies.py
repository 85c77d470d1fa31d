"""The scene's evaluated meshes in world metres: modifiers applied, instances expanded."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np

from ...core.geometry import Array
from ...core.mesh import Mesh
from ...core.scene.room import Room
from ..meshes import read_mesh
from ..shell.tags import ROLE, STRUCTURE_ROLES, tagged_rooms
from ..units import metres_per_unit
from .marks import mark_of

SEE_THROUGH_SHADERS = ("BSDF_GLASS", "BSDF_TRANSPARENT", "BSDF_REFRACTION")


@dataclass(frozen=True, eq=False)
class Body:
    owner: bpy.types.Object
    """The scene's object, which for an instance is the instancer."""
    source: bpy.types.Object
    local: Mesh
    matrix: Array
    glass: Array
    """Which triangles can be seen through."""
    mark: str | None

    @cached_property
    def mesh(self) -> Mesh:
        return self.local.transformed(self.matrix)

    @property
    def is_fitting(self) -> bool:
        """The woodwork or window pane of a built room."""
        return self.source.get(ROLE, "walls") not in STRUCTURE_ROLES


def read_bodies(
    scene: bpy.types.Scene, ignore: Collection[bpy.types.Object]
) -> tuple[list[Body], list[tuple[Room, bool]]]:
    """What would be rendered, and the rooms that we built, each with whether it is still as built."""
    layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
    with bpy.context.temp_override(scene=scene, view_layer=layer):
        depsgraph = bpy.context.evaluated_depsgraph_get()
    shown = _rendered(scene.collection) - set(ignore)
    cutters = {
        cutter
        for item in bpy.data.objects
        for modifier in item.modifiers
        if modifier.type == "BOOLEAN"
        for cutter in (modifier.object, *(modifier.collection.all_objects if modifier.collection else ()))
        if cutter and (modifier.operation == "DIFFERENCE" or cutter.display_type in ("WIRE", "BOUNDS"))
    }
    to_metres = np.diag([*[metres_per_unit(scene)] * 3, 1.0])
    shapes: dict[int, tuple[Mesh, Array]] = {}
    bodies = []
    for instance in depsgraph.object_instances:
        item = instance.object
        owner = (instance.parent if instance.is_instance else item).original
        if item.type != "MESH" or owner not in shown or item.original.hide_render or item.original in cutters:
            continue
        if (mark := mark_of(owner)) == "ignore" or is_fog(item):
            continue
        if (key := item.data.as_pointer()) not in shapes:
            shapes[key] = _shape(item)
        mesh, glass = shapes[key]
        matrix = to_metres @ np.array(instance.matrix_world)
        if len(mesh.faces) and np.isfinite(matrix).all() and np.isfinite(mesh.vertices).all():
            bodies.append(Body(owner, item.original, mesh, matrix, glass, mark))
    bodies.sort(key=lambda body: (body.owner.name, body.source.name))
    return bodies, tagged_rooms((body.source, body.local, body.matrix) for body in bodies)


def is_fog(item: bpy.types.Object) -> bool:
    """A volume with no surface, as artists put round a room for shafts of light."""
    material = item.active_material
    output = material.node_tree.get_output_node("CYCLES") if material and material.node_tree else None
    return bool(output and output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked)


def _rendered(collection: bpy.types.Collection) -> set[bpy.types.Object]:
    found = {item for item in collection.objects if not item.hide_render}
    return found.union(*(_rendered(child) for child in collection.children if not child.hide_render))


def _shape(item: bpy.types.Object) -> tuple[Mesh, Array]:
    # In edit mode, only a temporary mesh shows the edits.
    data = item.to_mesh() if item.original.mode == "EDIT" else item.data
    mesh, slots = read_mesh(data), np.empty(len(data.loop_triangles), dtype=np.int32)
    data.loop_triangles.foreach_get("material_index", slots)
    clear = [_is_glass(slot.material) for slot in item.material_slots] or [False]
    item.to_mesh_clear()
    return mesh, np.take(clear, slots, mode="clip")


def _is_glass(material: bpy.types.Material | None) -> bool:
    """Only where glass is all that it is: walls often mix in transparency so that the camera can see in."""
    if not material or not material.node_tree:
        return False
    shaders = [node for node in material.node_tree.nodes if node.type.startswith("BSDF") and node.outputs[0].is_linked]
    for shader in shaders:
        if shader.type == "BSDF_PRINCIPLED":
            return bool(
                shader.inputs["Transmission Weight"].default_value > 0.5 or shader.inputs["Alpha"].default_value < 0.6
            )
    kinds = {shader.type for shader in shaders}
    return "BSDF_DIFFUSE" not in kinds and not kinds.isdisjoint(SEE_THROUGH_SHADERS)
