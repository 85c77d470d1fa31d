"""Which objects a phrase means: "the desk", "Chair 3", "the books on the shelf"."""

import re
from collections.abc import Sequence

import numpy as np

from ..errors import RoomwrightError
from ..geometry import turn
from ..language.lexicon import NUMBERS, is_plural
from ..language.naming import answers_to
from ..layout import Placement
from ..search.boxes import Boxes
from ..search.pieces import box_of
from ..search.site import Site
from ..vocabulary import mentions, words_of
from ..wishes import LANDMARKS
from .editor import Editor

DETERMINER = re.compile(r"^(?:(?:all|both|each|every)(?: of)? )?(?:(?:the|my|this|that|these|those|an?) )?")
SEVERAL = "|".join(word for word, number in NUMBERS.items() if number > 1)
HOW_MANY = re.compile(rf"(one|{SEVERAL}|[1-9]\d{{0,3}}|half|some|a few) (?:of )?(?=\S)")
LINKS = "on|in|inside|from|off|by|near|nearest|beside|next to|closest to|above|over|under|at"
QUALIFIER = re.compile(rf" (?:that is |which is |that are )?({LINKS}) ")
MOST_LISTED = 12


class NoSuchThing(RoomwrightError):
    pass


def find(editor: Editor, text: str, among: Sequence[Placement] | None = None) -> list[Placement]:
    """One object, as many as it counts, or all for a plural. Raises if there is none, or if it is unclear which."""
    text = text.strip(" \"'“”‘’")
    among = editor.layout.placements if among is None else among
    if exact := [placement for placement in among if placement.name.casefold() == text.casefold()]:
        return exact[:1]
    text = text.casefold()
    if part := HOW_MANY.match(text):
        found = find(editor, f"all {text[part.end() :]}", among)
        count = int(part[1]) if part[1].isdecimal() else NUMBERS.get(part[1], max(len(found) // 2, 1))
        return found[max(len(found) - count, 0) :]
    # A "walk in shower" is not a walk that is in the shower.
    is_one_name = editor.commission.catalogue.vocabulary.exact(words_of(DETERMINER.sub("", text)))
    text, *qualifier = [text] if is_one_name else QUALIFIER.split(text, maxsplit=1)
    noun = DETERMINER.sub("", text)
    found = list(among) if noun in ("everything", "things", "objects", "items") else _named(editor, noun, among)
    if not found:
        raise NoSuchThing(f"There is no “{noun}” here. There is: {_listed(_large_first(among))}.")
    every = is_plural(noun.split()[-1]) or noun == "everything" or text.startswith(("all ", "both ", "each ", "every "))
    every |= found[0].asset.kind.category == "splashback"  # one thing, cut into panels
    if qualifier:
        found = _narrowed(editor, found, qualifier[0], qualifier[1], every)
    if len(found) > 1 and not every and not text.startswith(("a ", "an ")):
        raise RoomwrightError(f"Which “{noun}”? Name one of: {_listed(found)}.")
    return found if every else found[-1:]


def _named(editor: Editor, noun: str, among: Sequence[Placement]) -> list[Placement]:
    """By the closest sort of match that finds anything, so that "desk" is never the desk lamp."""
    words, vocabulary = words_of(noun), editor.commission.catalogue.vocabulary
    if not words:
        return []
    if words[-1].isdigit():
        return [p for p in among if words in (words_of(p.name), (*words_of(p.name), "1"))]
    for start in range(len(words)):
        head, adjectives = words[start:], words[:start]
        kind = vocabulary.exact(head)
        tiers: tuple[list[Placement], ...] = (
            [p for p in among if head in (_stem(p), words_of(p.asset.kind.category), words_of(p.wish.category))],
            [p for p in among if kind and p.asset.kind.category == kind.category],
            [p for p in among if answers_to(p.asset.kind, head)],
            [p for p in among if head in (_stem(p)[-len(head) :], words_of(p.asset.kind.category)[-len(head) :])],
        )
        if kind and words_of(kind.category) != head and not any(words_of(name) == head for name in kind.names):
            # A broad word such as "lamp" means any of its sorts.
            tiers = (tiers[0], *tiers[2:])
        if found := next(filter(None, tiers), None):
            return _described(editor, found, adjectives)
        if kind:
            return []
    return []


def _described(editor: Editor, found: list[Placement], adjectives: tuple[str, ...]) -> list[Placement]:
    """Adjectives narrow a match. Where none of them is on record, the match stands as it is."""
    if any(editor.commission.catalogue.vocabulary.exact((word,)) for word in adjectives[-1:]) and not any(
        mentions(words_of(f"{p.name} {p.wish.description}"), adjectives[-1]) for p in found
    ):
        return []  # "table glass" is not a sort of glass
    for word in adjectives:
        if word in ("left", "right") and len(found) > 1:
            centre = np.mean([p.position[:2] for p in found], axis=0)
            across = [turn(np.subtract(p.position[:2], centre), -found[0].yaw)[0] for p in found]
            found = [found[int(np.argmin(across) if word == "left" else np.argmax(across))]]
        found = [p for p in found if mentions(words_of(f"{p.name} {p.wish.description}"), word)] or found
    return found


def _narrowed(editor: Editor, found: list[Placement], link: str, text: str, every: bool) -> list[Placement]:
    place = DETERMINER.sub("", text)
    if rooms := [room.name for room in editor.layout.rooms if room.name.casefold() == place or place == "room"]:
        narrowed = [placement for placement in found if placement.room in rooms]
    elif place in ("floor", "wall", "walls", "ceiling"):
        narrowed = [placement for placement in found if place.startswith(placement.support)]
    elif link in ("on", "in", "inside", "from", "off"):
        carried = {item.name for host in _hosts(editor, text, found) for item in editor.load_of(host.name)}
        narrowed = [placement for placement in found if placement.name in carried]
    else:
        gaps = np.array(
            [_landmarks(editor, text, p).distance_to(np.array(p.position[:2])).min(initial=99) for p in found]
        )
        narrowed = [p for p, gap in zip(found, gaps, strict=True) if gap <= gaps.min() + (0.6 if every else 0.02)]
    if not narrowed:
        raise NoSuchThing(f"There is no such thing {link} {text}. Elsewhere there is: {_listed(found)}.")
    return narrowed


def _hosts(editor: Editor, text: str, carried: list[Placement]) -> list[Placement]:
    """Of several shelves, "the shelf" is the one that holds such things."""
    holding = [p for p in editor.layout.placements if any(item in carried for item in editor.load_of(p.name))]
    try:
        return find(editor, text, holding)
    except NoSuchThing:
        return find(editor, text)


def _landmarks(editor: Editor, text: str, near: Placement) -> Boxes:
    for landmark in LANDMARKS:
        if words_of(text)[-1] == words_of(landmark)[-1]:
            return Site.of(editor.room_of(near)).landmarks[landmark]
    return Boxes.joined([box_of(placement) for placement in find(editor, text)])


def _stem(placement: Placement) -> tuple[str, ...]:
    return tuple(word for word in words_of(placement.name) if not word.isdigit())


def _large_first(placements: Sequence[Placement]) -> list[Placement]:
    return sorted(placements, key=lambda placement: -float(np.prod(placement.asset.size)))


def _listed(placements: Sequence[Placement]) -> str:
    names = [placement.name for placement in placements]
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return (", ".join(names[:MOST_LISTED]) or "nothing") + more
