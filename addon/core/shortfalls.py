"""What was asked for and not done. Files and people get sentences, which are written and read back only here."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .wishes import Constraint, Rule, target_in_words


@dataclass(frozen=True)
class NoAsset:
    description: str

    def __str__(self) -> str:
        return f"No asset matches “{self.description}”."


@dataclass(frozen=True)
class NoRoom:
    description: str
    room: str

    def __str__(self) -> str:
        return f"No room for “{self.description}” in the {self.room}."


@dataclass(frozen=True)
class Misplaced:
    name: str
    relation: str
    """What does not hold: "left of Bed"."""

    @classmethod
    def of(cls, name: str, constraint: Constraint) -> "Misplaced":
        return cls(name, f"{constraint.rule.value} {target_in_words(constraint.target or '')}".strip())

    def __str__(self) -> str:
        return f"{self.name} is not {self.relation}."


Shortfall = NoAsset | NoRoom | Misplaced | str
"""A missing thing has one entry for each that is missing. A plain sentence is one that nothing acts on."""

_TIMES = r"(?: \((\d{1,4}) asked for\))?\."
_SENTENCES = (
    (NoAsset, re.compile(rf"No asset matches “(.*)”{_TIMES}")),
    (NoRoom, re.compile(rf"No room for “(.*?)” in the (.*?){_TIMES}")),
    (Misplaced, re.compile(rf"(.+?) is not ((?:{'|'.join(Rule)})\b.*)()\.")),
)
LONGEST_READ = 2000


def in_sentences(shortfalls: Iterable[Shortfall]) -> list[str]:
    """Each is said once."""
    return [
        f"{str(shortfall)[:-1]} ({count} asked for)."
        if count > 1 and isinstance(shortfall, NoAsset | NoRoom)
        else str(shortfall)
        for shortfall, count in Counter(shortfalls).items()
    ]


def from_sentences(lines: Iterable[str]) -> list[Shortfall]:
    return [shortfall for line in lines for shortfall in _read(line)]


def _read(line: str) -> list[Shortfall]:
    for kind, pattern in _SENTENCES if len(line) <= LONGEST_READ else ():
        if match := pattern.fullmatch(line):
            *fields, count = match.groups()
            return [kind(*fields)] * max(int(count or 1), 1)
    return [line]
