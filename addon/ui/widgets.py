"""Pieces of layout that several panels share."""

import textwrap
from collections.abc import Iterable

import bpy

from . import runner
from .wording import for_panels

CHARACTER_PIXELS = 6.0
MARGIN_PIXELS = 60
UNIT_PIXELS = 20
SHORT_SECONDS = 3


def region_pixels() -> float:
    return float(bpy.context.region.width / bpy.context.preferences.system.ui_scale)


def icon_scale(columns: int) -> float:
    """At which this many icons fill the panel's width."""
    return (region_pixels() - MARGIN_PIXELS) / UNIT_PIXELS / columns - 0.25 * (columns - 1)


def paragraphs(
    layout: bpy.types.UILayout, lines: Iterable[str], icon: str = "NONE", pixels: float = 0, inset: float = 0
) -> None:
    """Blender's labels do not wrap. `pixels` is the width, where it is not the region's."""
    pixels = pixels or region_pixels()
    width = max(int((pixels - inset - MARGIN_PIXELS - 20 * (icon != "NONE")) / CHARACTER_PIXELS), 12)
    for line in lines:
        column = layout.column(align=True)
        column.scale_y = 0.8
        for index, text in enumerate(textwrap.wrap(line, width)):
            column.label(text=text, icon="BLANK1" if index and icon != "NONE" else icon, translate=False)


def status(layout: bpy.types.UILayout, place: str) -> None:
    """The progress, or else the outcome, of the job that belongs in this place."""
    run, outcome = runner.current, runner.outcomes.get(place)
    if run and run.place == place:
        box = layout.box()
        box.progress(factor=run.progress.fraction or 0.0, text=run.progress.stage, translate=False)
        if need := runner.waiting_for():
            paragraphs(box, [f"Waiting. {need}."], "PAUSE")
        row = box.row()
        row.label(text=timing(run))
        row.operator("roomwright.cancel", icon="X")
    elif outcome and outcome.error:
        box = layout.box()
        box.alert = True
        paragraphs(box, [for_panels(outcome.error)], "ERROR")
        if outcome.retry:
            _offer_to_insist(box, outcome.retry)
    elif outcome and outcome.notes:
        paragraphs(layout.box(), map(for_panels, outcome.notes))


def _offer_to_insist(layout: bpy.types.UILayout, retry: runner.Retry) -> None:
    from .selection import subject_of

    if retry.subject == subject_of(bpy.context):
        button = layout.operator(retry.operator, text="Do It Anyway")
        for name, value in {**retry.settings, "insist": True}.items():
            setattr(button, name, value)


def timing(run: runner.Run) -> str:
    """A stage that cannot say how far it is still shows that it is alive."""
    if (left := run.seconds_left) is not None:
        return f"{_duration(left + 0.5)} left"
    return f"{_duration(run.seconds_taken)} so far" if run.seconds_taken > SHORT_SECONDS else ""


def _duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds > 90 else f"{seconds:.0f} s"


def optional(layout: bpy.types.UILayout, owner: bpy.types.PropertyGroup, name: str, heading: str) -> None:
    """A property beside the `use_` checkbox that switches it on."""
    row = layout.row(align=True, heading=heading)
    row.prop(owner, f"use_{name}", text="")
    value = row.row(align=True)
    value.active = getattr(owner, f"use_{name}")
    value.prop(owner, name, text="")
