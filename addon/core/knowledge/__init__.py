"""What rooms of each type usually hold, and how it stands."""

from .filling import fill_in
from .matching import match_rooms
from .verdicts import unmet_by

__all__ = ["fill_in", "match_rooms", "unmet_by"]
