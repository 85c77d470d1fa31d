"""Rooms drafted without Blender or small objects."""

from functools import cache

import numpy as np

from roomwright.addon.catalogue import open_catalogue
from roomwright.addon.core.commission import Commission
from roomwright.addon.core.furnish import furnish
from roomwright.addon.core.geometry import turn
from roomwright.addon.core.jobs import finish
from roomwright.addon.core.knowledge import fill_in, match_rooms
from roomwright.addon.core.language import read_brief
from roomwright.addon.core.layout import Layout
from roomwright.addon.core.plans import plan_rooms
from roomwright.addon.kit.palette import palette_for


@cache
def drafted(prompt, seed=0, room=None):
    catalogue = finish(open_catalogue(palette_for(prompt, seed), seed))
    brief = read_brief(prompt, catalogue.vocabulary)
    layout = Layout([room] if room else plan_rooms(brief, None, seed))
    commission = Commission(brief, layout, match_rooms(brief, layout.rooms), catalogue, seed, 0.5)
    finish(furnish(commission, layout.rooms[0], fill_in(commission, layout.rooms[0])))
    return layout


def of(layout, category):
    return [placement for placement in layout.placements if placement.asset.kind.category == category]


def offset(placement, origin):
    return turn(np.subtract(placement.position, origin.position)[:2], -origin.yaw)
