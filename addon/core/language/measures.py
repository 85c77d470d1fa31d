"""Sizes in figures: "4 by 5 m", "12x14 ft", "20 square metres", "160 cm wide"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

Measure = tuple[float, ...]
"""Two lengths in metres, or one area in square metres."""


class Extent(NamedTuple):
    """One side of a thing."""

    side: str
    """wide, long, deep, tall or high."""
    metres: float


FOOT = 0.3048
UNIT = r"mm|cm|m|(?:milli|centi)?met(?:er|re)s?|ft|feet|foot|inch(?:es)?"
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_UNIT = rf"(?:{UNIT})(?![a-wyz])|'"
_SIDE = rf"({_NUMBER})[ -]?({_UNIT})?(?: (?:wide|long|deep))?"
_EXTENT = re.compile(rf"\b({_NUMBER})[ -]?({_UNIT})[ -](wide|long|deep|tall|high)\b")
_SIZE = re.compile(rf"\b{_SIDE}(?:[ -]?(?:x|×|by)[ -]?|(?<=wide|long) and (?=[\d.]+ ?\w+ (?:wide|long))){_SIDE}")
_AREA = re.compile(rf"\b({_NUMBER})[ -]?(?:m2\b|sqm\b|(?:square|sq\.?)[ -]?({_UNIT}))")
_METRES = {
    "cm": 0.01,
    "ce": 0.01,
    "mm": 0.001,
    "mi": 0.001,
    "in": 0.0254,
    "ft": FOOT,
    "fe": FOOT,
    "fo": FOOT,
    "'": FOOT,
}
"""By a unit's first two letters."""
_STAND_IN = re.compile(r"measure-(\d{1,4})-size")


def metres_in(unit: str) -> float:
    return _METRES.get(unit[:2], 1.0)


class Measures:
    """Swaps each measure in a text for a word that the grammar takes for an adjective, and remembers it."""

    def __init__(self, text: str) -> None:
        self._found: list[Measure | Extent] = []
        text = _AREA.sub(self._area, _SIZE.sub(self._size, text.casefold().replace("²", "2")))
        self.text = _EXTENT.sub(lambda match: self._keep(Extent(match[3], float(match[1]) * metres_in(match[2]))), text)

    def _size(self, match: re.Match[str]) -> str:
        units = match[2] or match[4] or "", match[4] or match[2] or ""
        return self._keep(tuple(float(n) * metres_in(u) for n, u in zip(match.group(1, 3), units, strict=True)))

    def _area(self, match: re.Match[str]) -> str:
        return self._keep((float(match[1]) * metres_in(match[2] or "") ** 2,))

    def _keep(self, measure: Measure | Extent) -> str:
        self._found.append(measure)
        return f" measure-{len(self._found) - 1}-size "

    def among(self, words: Iterable[str]) -> Measure | None:
        return next((found for found in self._behind(words) if not isinstance(found, Extent)), None)

    def extents_among(self, words: Iterable[str]) -> list[Extent]:
        return [found for found in self._behind(words) if isinstance(found, Extent)]

    def _behind(self, words: Iterable[str]) -> list[Measure | Extent]:
        indices = (int(match[1]) for word in words if (match := _STAND_IN.fullmatch(word)))
        return [self._found[index] for index in indices if index < len(self._found)]


def is_measure(word: str) -> bool:
    return _STAND_IN.fullmatch(word) is not None


def without_measures(words: Iterable[str]) -> list[str]:
    return [word for word in words if not is_measure(word)]
