"""Brings the scene in line with an edited layout, touching only what differs."""

from collections.abc import Iterable, Sequence

import bpy
import numpy as np
from mathutils import Matrix

from ..core.layout import Placement
from .placing import place
from .scenes import remove_objects, with_parts
from .tags import TAG, by_name, tag_object
from .units import metres_per_unit


def update_scene(before: Sequence[Placement], after: Sequence[Placement], scene: bpy.types.Scene) -> None:
    """`before` is the scene as it was read. An object whose asset is unchanged is moved, never rebuilt."""
    objects, unit = by_name(scene), metres_per_unit(scene)
    old = {p.name: p for p in before if p.name in objects}
    items = {name: objects[name] for name in old}
    kept = {p.name: p for p in after if p.name in old and p.asset is old[p.name].asset}
    fresh = [p for p in after if p.name not in kept and not p.existing]
    to_metres = np.diag([unit, unit, unit, 1.0])
    worlds = {item: np.array(item.matrix_world) for item in scene.objects}
    moved = [placement for placement in kept.values() if placement is not old[placement.name]]
    motions = {items[p.name]: p.matrix @ np.linalg.inv(old[p.name].matrix) @ to_metres for p in moved}
    for item in with_parts(motions):
        worlds[item] = np.linalg.inv(to_metres) @ motions[item if item in motions else item.parent] @ worlds[item]
    gone = [item for name, item in items.items() if name not in kept]
    collection = _home_for([*gone, *items.values()], scene)
    orphans = [p for p in kept.values() if items[p.name].parent in gone]
    remove_objects(with_parts(gone))
    items = {name: items[name] for name in kept} | place(fresh, collection, unit)
    worlds |= {items[p.name]: np.linalg.inv(to_metres) @ p.matrix for p in fresh}
    new_names = {placement.name for placement in fresh}
    for placement in (p for p in (*moved, *fresh) if not p.existing):
        tag_object(items[placement.name], placement)
    for placement in (*moved, *orphans, *fresh):
        item, support = items[placement.name], items.get(placement.support)
        if placement.name in new_names and placement.support in new_names:
            continue
        # What lies in a drawer stays the drawer's child.
        in_part = item.parent is not None and TAG not in item.parent and item.parent.parent == support
        if not placement.existing and not in_part:
            item.parent = support if support and TAG in support else None
        if item.parent:
            item.matrix_parent_inverse = Matrix(np.linalg.inv(worlds[item.parent]))
        item.matrix_basis = Matrix(worlds[item])
    bpy.context.view_layer.update()


def _home_for(items: Iterable[bpy.types.Object], scene: bpy.types.Scene) -> bpy.types.Collection:
    """Where the other furniture is."""
    ours = next((item for item in items if TAG in item), None)
    if ours:
        return ours.users_collection[0]
    collection = bpy.data.collections.new("Furniture")
    scene.collection.children.link(collection)
    return collection
