"""Bakes the artist's own procedural colours, object by object, since they may depend on anything."""

from collections.abc import Iterable
from pathlib import Path

import bpy

from ..shading.formulas import principled

PIXELS = 1024
PLAIN_NODES = frozenset({"TEX_IMAGE", "RGB", "VERTEX_COLOR", "ATTRIBUTE"})


def bake_own_colours(objects: Iterable[bpy.types.Object], folder: Path) -> None:
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    for number, item in enumerate(objects):
        if (
            any(_is_procedural(slot.material) for slot in item.material_slots)
            and item.visible_get()
            and not item.library
        ):
            _bake(item, folder / f"baked-{folder.name}-{number}.png")


def _is_procedural(material: bpy.types.Material | None) -> bool:
    shader = principled(material)
    waiting = [shader.inputs["Base Color"]] if shader else []
    seen: set[bpy.types.Node] = set()
    while waiting:
        for node in {link.from_node for link in waiting.pop().links} - seen:
            if node.type == "GROUP" or (node.type.startswith("TEX_") and node.type != "TEX_IMAGE"):
                return True
            seen.add(node)
            waiting += [] if node.type in PLAIN_NODES else node.inputs
    return False


def _bake(item: bpy.types.Object, path: Path) -> None:
    image = bpy.data.images.new(path.stem, PIXELS, PIXELS)
    item.data = item.data.copy()
    rendered = next((layer.name for layer in item.data.uv_layers if layer.active_render), None)
    item.data.uv_layers.active = item.data.uv_layers.new(name="Baked", do_init=False)
    name, wiring = item.data.uv_layers.active.name, []
    for slot in item.material_slots:
        slot.material = slot.material.copy() if slot.material else None
        if shader := principled(slot.material):
            tree = slot.material.node_tree
            tree.nodes.active = texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image, texture.select = image, True
            # A metal has no diffuse colour to bake.
            wiring.append((tree, texture, shader, shader.inputs["Metallic"].default_value))
            shader.inputs["Metallic"].default_value = 0
    for other in bpy.context.view_layer.objects:
        other.select_set(other == item)
    bpy.context.view_layer.objects.active = item
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.01)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"COLOR"}, margin=4, uv_layer=name, use_selected_to_active=False)
    image.filepath_raw, image.file_format = str(path), "PNG"
    image.save()
    for tree, texture, shader, metallic in wiring:
        layer = tree.nodes.new("ShaderNodeUVMap")
        layer.uv_map, shader.inputs["Metallic"].default_value = name, metallic
        tree.links.new(layer.outputs["UV"], texture.inputs["Vector"])
        tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    item.data.uv_layers.active = item.data.uv_layers[rendered or name]
