"""The selection as pieces of furniture, and the base of the operators that edit them."""

from contextlib import suppress
from typing import Any

import bpy

from ..core.errors import RoomwrightError
from ..core.jobs import Job
from .later import api
from .runner import JobOperator, Notes, Run


def piece_of(item: bpy.types.Object) -> bpy.types.Object:
    """A drawer or a bulb stands for the piece that it belongs to."""
    from ..blender.placing import PART

    return item.parent if PART in item and item.parent else item


def selected_pieces(context: bpy.types.Context) -> list[bpy.types.Object]:
    return list(dict.fromkeys(map(piece_of, context.view_layer.objects.selected)))


def selected_names(context: bpy.types.Context) -> list[str]:
    return [piece.name for piece in selected_pieces(context)]


def active_piece(context: bpy.types.Context) -> bpy.types.Object | None:
    active = context.view_layer.objects.active
    return piece_of(active) if active and active.select_get() else None


def active_tag(context: bpy.types.Context) -> dict[str, Any]:
    """Empty unless Roomwright placed the active piece."""
    if not (piece := active_piece(context)):
        return {}
    from ..blender.tags import read_tag

    with suppress(RoomwrightError):  # any job says so; a panel must go on drawing
        return read_tag(piece) or {}
    return {}


def select(names: list[str]) -> None:
    """Only these, with the last one active."""
    bpy.context.view_layer.update()  # or else it lacks the objects of a collection that was just linked
    objects = bpy.context.view_layer.objects
    for item in list(objects.selected):
        item.select_set(False)
    for item in filter(None, map(objects.get, names)):
        item.select_set(True)
        objects.active = item


def _keeping_choices(job: Job[Notes]) -> Job[Notes]:
    """A rebuilt piece is a new object, which should be selected and locked as the old one was."""
    from ..blender.tags import LOCKED

    objects = bpy.context.view_layer.objects
    selected = [item.name for item in sorted(objects.selected, key=lambda item: item == objects.active)]
    locked = [item.name for item in objects if item.get(LOCKED)]
    before = {item.session_uid for item in objects}
    notes = yield from job
    rebuilt = {item.name: item for item in bpy.context.view_layer.objects if item.session_uid not in before}
    api.lock([rebuilt[name] for name in locked if name in rebuilt])
    if rebuilt.keys() & selected:
        select(selected)
    return notes


class EditOperator(JobOperator):
    place = "edit"

    def run(self, context: bpy.types.Context) -> Run:
        return Run(self.bl_label, _keeping_choices(self.job(context)), self.place)


class NeedsSelection(JobOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not context.view_layer.objects.selected:
            cls.poll_message_set("Select a piece of furniture")
            return False
        return super().poll(context)


class SelectionOperator(NeedsSelection, EditOperator):
    pass


class PieceOperator(EditOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not active_tag(context):
            cls.poll_message_set("Select a piece that Roomwright placed")
            return False
        return super().poll(context)
