"""Edits by sentence (Architect's appendix C): add, remove, replace, move, turn, resize and restyle."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..assets import Mount
from ..errors import RoomwrightError
from ..jobs import Job, Progress
from ..knowledge.names import Namer
from ..knowledge.verdicts import rooms_at_level
from ..language import read_brief
from ..language.chunks import Link, Mark, parse
from ..language.lexicon import PREPOSITIONS
from ..language.naming import name_kind
from ..language.phrases import NounPhrase
from ..language.relations import read_relation
from ..language.things import MAX_OF_A_KIND
from ..layout import Placement
from ..search.linings import LININGS
from ..wishes import Constraint, Rule, Wish, with_free_names
from .changes import angle_in, is_angle, length_in, new_size, offset_in, step_in, without_size
from .editor import Editor
from .loads import is_small
from .orders import Order, orders_in
from .targets import QUALIFIER, NoSuchThing, find

IMPLIED = {
    "enlarge": "bigger", "grow": "bigger", "shrink": "smaller", "widen": "wider", "raise": "up", "lift": "up",
    "lower": "down", "centre": "in the middle", "center": "in the middle",
}  # fmt: skip
ELSEWHERE = re.compile(r"(.+?) (?:(up|down)stairs|(?:up |down )?(?:on ?to|in ?to|to|on) the (.+))")
PLACE = re.compile(rf" (?:{'|'.join(PREPOSITIONS)})(?<! with) (?:the|my) .+?(?= with |$)", re.I)
"""In what is added, the part that speaks of the room as it is."""
NEXT_THING = re.compile(r",? and (?=(?:an?|another|some|two|three|four|\d+) )", re.I)
USUAL_COUNT = 2
Restyle = Callable[[Wish, str], str | None]


def edit_by_sentence(editor: Editor, text: str, restyle: Restyle) -> Job[None]:
    """`restyle(wish, words)` gives the new description, or None if the words name no look."""
    reader = _Orders(editor, restyle)
    for order in orders_in(text):
        yield Progress("Editing")
        yield from reader.follow(order)


class _Orders:
    def __init__(self, editor: Editor, restyle: Restyle) -> None:
        self.editor, self.restyle = editor, restyle
        self.vocabulary = editor.commission.catalogue.vocabulary
        self.last: list[str] = []
        """What "it" and "them" mean."""

    def follow(self, order: Order) -> Job[None]:
        actions = {
            "add": self._add, "copy": self._copy, "remove": self._remove, "clear": self._clear, "dress": self._dress,
            "replace": self._replace, "move": self._move, "turn": self._turn, "change": self._change,
        }  # fmt: skip
        return actions[order.action](order.text, order.verb)

    def _find(self, text: str) -> list[Placement]:
        if text.casefold() in ("it", "them") and self.last:
            return [self.editor.get(name) for name in self.last]
        parts = re.split(r",? and |, ", text) if not QUALIFIER.search(text) else [text]
        found = [placement for part in parts for placement in find(self.editor, part)]
        self.last = list(dict.fromkeys(placement.name for placement in found))
        return [self.editor.get(name) for name in self.last]

    def _split(self, text: str, verb: str, needs_rest: bool = True) -> tuple[list[Placement], str]:
        """The longest opening words that name something, and the rest."""
        words, errors = text.split(), []
        for end in range(len(words) - (needs_rest and verb not in IMPLIED), 0, -1):
            target = " ".join(words[:end])
            if (
                re.search(r"\b(to|towards?|into|onto|against|away|closer|face|facing)\b|\w \w+ of\b", target)
                and end > 1
            ):
                continue
            try:
                return self._find(target), f"{' '.join(words[end:]).casefold()} {IMPLIED.get(verb, '')}".strip()
            except NoSuchThing as error:
                errors.append(error)
        raise errors[max(len(errors) - 2, 0)] if errors else RoomwrightError(f"Say how to {verb} “{text}”.")

    def _add(self, text: str, verb: str) -> Job[None]:
        if re.match(r"(the|it|them|my) ", text, re.I) and verb not in ("add", "insert"):
            return (yield from self._move(text, verb))
        if (place := PLACE.search(text)) and (following := NEXT_THING.search(text, place.start(), place.end())):
            yield from self._add(text[: following.start()], verb)
            return (yield from self._add(text[following.end() :], verb))
        wishes = self._group(text) if " with " in text or length_in(text) else self._listed(text)
        targets = [c.target for wish in wishes for c in wish.constraints]
        near = next((p for p in self.editor.layout.placements if p.name in targets), None)
        rooms = rooms_at_level(read_brief(text, self.vocabulary), self.editor.layout.rooms)
        named = [room for room in rooms if re.search(rf"\b(in|to) the {re.escape(room.name)}\b", text, re.I)]
        room = self.editor.room_of(near) if near else max(named or rooms, key=lambda room: room.area)
        yield from self.editor.add(room, wishes)
        self.last = [p.name for p in self.editor.layout.placements if p.name in {wish.name for wish in wishes}]

    def _listed(self, text: str) -> list[Wish]:
        """For "a mug and two books on the desk"."""
        things, relations = self._things(text)
        # The place says which sort is meant: a shelf above the sink hangs.
        senses = {wish.description: wish.category for wish in reversed(self._spoken(text))} if relations else {}
        wishes: list[Wish] = []
        for thing in things:
            wish = self._wish(thing, senses.get(thing.text))
            count = max(thing.count or (USUAL_COUNT if thing.plural else 1), 1) * self._places(relations)
            if count > MAX_OF_A_KIND:
                raise RoomwrightError(f"An edit adds at most {MAX_OF_A_KIND} of a thing, not {count}.")
            for index in range(count):
                constraints, mount = self._constraints(relations, index)
                wishes.append(self._named(replace(wish, constraints=constraints, mount=mount), wishes))
        return wishes

    def _group(self, text: str) -> list[Wish]:
        """For "a desk with a lamp on it by the window", which is read as a prompt is. The place is the desk's."""
        if not (wishes := self._spoken(PLACE.sub("", text))):
            raise RoomwrightError(f"“{text}” names no thing.")
        wishes = with_free_names(wishes, {placement.name for placement in self.editor.layout.placements})
        relations = self._things(f"a thing{''.join(PLACE.findall(text))}")[1]
        for index, wish in enumerate(wishes):
            if wish.category == wishes[0].category:
                constraints, mount = self._constraints(relations, index)
                wishes[index] = replace(wish, constraints=wish.constraints + constraints, mount=mount or wish.mount)
        return wishes

    def _copy(self, text: str, verb: str) -> Job[None]:
        for original in self._find(text):
            wish = self.editor.own(original.name).wish
            near = Constraint(Rule.ON, original.support) if is_small(original) else Constraint(Rule.NEAR, wish.name)
            copy = self._named(replace(wish, constraints=(near,), measured=None, requested=True))
            yield from self.editor.add(self.editor.room_of(original), [copy])
            self.last = [copy.name]

    def _remove(self, text: str, verb: str) -> Job[None]:
        self.editor.remove([placement.name for placement in self._find(text)])
        yield from ()

    def _clear(self, text: str, verb: str) -> Job[None]:
        if re.search(r" (from|off) ", text):
            return (yield from self._remove(text, verb))
        for placement in self._find(text):
            self.editor.clear(placement.name)

    def _dress(self, text: str, verb: str) -> Job[None]:
        host, _, things = text.partition(" with ")
        for placement in self._find(host):
            yield from self._add(f"{things} on it", "add") if things else self.editor.dress(placement.name)

    def _replace(self, text: str, verb: str) -> Job[None]:
        if not (match := re.match(r"(.+?) (?:with|for|by|into|to) (?!the )(.+)", text, re.I)):
            if verb != "replace" and len(pair := self._find(text.replace(" with ", " and "))) == 2:
                return (yield from self.editor.trade_places(pair[0].name, pair[1].name))
            raise RoomwrightError(f"Say what takes its place: “replace {text} with a bench”.")
        if look := re.fullmatch(r"(?:an? |some )?(.+) ones?", match[2], re.I):
            return (yield from self._change(f"{match[1]} {look[1]}", "make"))
        old, thing = self._find(match[1]), self._things(match[2])[0][0]
        if self._wish(thing).category in LININGS:
            return (yield from self.editor.line_instead(old, self._named(self._wish(thing))))
        wanted = thing.count or (len(old) if thing.plural or thing.determiner != "a" else 1)
        if len(old) == wanted and (len(old) == 1 or not any(map(is_small, old))):
            for placement in old:
                wish = replace(self._wish(thing), name=placement.name, constraints=placement.wish.constraints)
                yield from self.editor.exchange(placement.name, wish)
                self.editor.rename(placement.name, self._named(self._wish(thing), freed=placement.name).name)
        else:
            yield from self._replace_many(old, thing, wanted)

    def _replace_many(self, old: list[Placement], thing: NounPhrase, wanted: int) -> Job[None]:
        """Forty books do not become forty vases: the new things take spots of the old ones, a hand's width apart."""
        names = {placement.name for placement in old}
        spots: list[Placement] = []
        for placement in old:
            apart = all(np.linalg.norm(np.subtract(placement.position, spot.position)) > 0.25 for spot in spots)
            if placement.support not in names and apart:
                spots.append(placement)
        self.editor.remove(list(names))
        count = min(wanted, MAX_OF_A_KIND) if thing.count or wanted == 1 else len(spots)
        added = []
        for index in range(count):
            spot = spots[index % len(spots)]
            wish = replace(self._wish(thing), constraints=spot.wish.constraints, variation=index % 5)
            added += yield from self.editor.add_at(spot, self._named(wish))
        if not added:
            raise RoomwrightError(f"There is no room for “{thing.text}” there.")
        self.last = added

    def _move(self, text: str, verb: str) -> Job[None]:
        if (yield from self._moved_to_a_room(text)):
            return
        found, rest = self._split(text, verb)
        for index, placement in enumerate(found):
            if (offset := offset_in(rest, placement.yaw)) is not None:
                yield from self.editor.shift(placement.name, offset.tolist())
            elif match := re.search(r"(closer to|nearer(?: to)?|towards?|(?:further )?away from) (the .+)", rest):
                yield from self.editor.approach(
                    placement.name, self._target(match[2]), step_in(rest) * (-1 if "away" in match[1] else 1)
                )
            else:
                constraints, mount = self._constraints(self._things(f"a thing {rest}")[1], index)
                if not constraints and not mount:
                    raise RoomwrightError(
                        f"Where is “{rest}”? Try “next to the sofa”, “into the corner” or “50 cm left”."
                    )
                yield from self.editor.move(placement.name, constraints, mount)

    def _moved_to_a_room(self, text: str) -> Job[bool]:
        """Follows "the chair upstairs" and "the chair to the study". Returns whether the words were of that form."""
        rooms, place = self.editor.layout.rooms, ELSEWHERE.fullmatch(text.casefold())
        named = [r for r in rooms if place and place[3] in (r.name.casefold(), r.overlooks and "mezzanine")]
        if not place or (place[3] and not named):
            return False
        for placement in self._find(text[: place.end(1)]):
            floor, sign = self.editor.room_of(placement).floor, 1 if place[2] == "up" else -1
            if not (choice := named if place[3] else [room for room in rooms if sign * (room.floor - floor) > 1]):
                raise RoomwrightError(f"There is no room {place[2]}stairs from “{placement.name}”.")
            room = min(choice, key=lambda room: (round(abs(room.floor - floor)), -room.area))
            yield from self.editor.move(placement.name, (), room=room)
        return True

    def _turn(self, text: str, verb: str) -> Job[None]:
        if re.search(r" into an? ", text):
            return (yield from self._replace(text, verb))
        found, rest = self._split(text, verb, needs_rest=False)
        towards = re.search(r"(?:faces?|facing|towards?|at|to) (the (?!left|right).+)", rest)
        if not towards and not is_angle(rest):  # "turn the sofa blue"
            if re.search(r" fac(e|ing) ", text):
                raise RoomwrightError(f"What is “{rest}”? Try “to face the window” or “90 degrees”.")
            return (yield from self._change(text, verb))
        for placement in found:
            angle = self.editor.angle_to(placement.name, self._target(towards[1])) if towards else angle_in(rest)
            yield from self.editor.shift(placement.name, turn=angle)

    def _change(self, text: str, verb: str) -> Job[None]:
        if re.search(r" (to|into|for) an? ", text) and verb == "change":
            return (yield from self._replace(text, verb))
        if re.search(r" fac(e|ing) ", text):
            return (yield from self._turn(text, verb))
        found, rest = self._split(text, verb)
        if verb == "make" and PLACE.match(f" {rest}"):  # from "the desk should be under the window"
            return (yield from self._move(text, "move"))
        rest, _, next_order = rest.partition(" and the ")  # "the sofa blue and the rug grey"
        for placement in found:
            wish, size = placement.wish, new_size(rest, placement.asset.size)
            description = self.restyle(wish, without_size(rest) if size else rest)
            if not size and not description:
                raise RoomwrightError(f"“{rest}” is no size, colour, material or style that “{wish.name}” can take.")
            yield from self.editor.alter(placement.name, size, description)
        if next_order:
            yield from self._change(f"the {next_order}", verb)

    def _things(self, text: str) -> tuple[list[NounPhrase], list[tuple[Link, NounPhrase | None]]]:
        """The things named before the first link, and each link with its object."""
        text = re.sub(r"\b(?:in)?to the (corner|middle|cent)", r"in the \1", text.replace(" onto ", " on "))
        chunks = [chunk for sentence in parse(text, self.vocabulary) for clause in sentence for chunk in clause]
        first = next((index for index, chunk in enumerate(chunks) if isinstance(chunk, Link)), len(chunks))
        things = [chunk for chunk in chunks[:first] if isinstance(chunk, NounPhrase) and chunk.words]
        if not things:
            raise RoomwrightError(f"“{text}” names no thing.")
        if Link("between") in chunks:  # Both ends are objects of the link.
            chunks[first:] = [Link("between") if chunk is Mark.AND else chunk for chunk in chunks[first:]]
        pairs = pairwise([*chunks[first:], None])
        return things, [(a, b if isinstance(b, NounPhrase) else None) for a, b in pairs if isinstance(a, Link)]

    def _spoken(self, text: str) -> list[Wish]:
        return [wish for room in read_brief(text, self.vocabulary).rooms for wish in room.wishes]

    def _wish(self, thing: NounPhrase, sense: str | None = None) -> Wish:
        kind, _ = name_kind(thing, self.vocabulary)
        category = (sense or kind.category) if kind else thing.text
        return Wish(Namer().title(category), category, thing.text, requested=True)

    def _named(self, wish: Wish, pending: Sequence[Wish] = (), freed: str = "") -> Wish:
        """With a name of its own. Its targets keep theirs, even one that it is named after."""
        taken = {*(p.name for p in self.editor.layout.placements), *(each.name for each in pending)} - {freed}
        return replace(wish, name=with_free_names([wish], taken)[0].name)

    def _target(self, text: str) -> str:
        opening = re.search(r"\b(door|window|wall|bay|alcove|niche|chimney breast|stairs)s?$", text)
        return f"<{opening[1]}>" if opening else find(self.editor, text)[0].name

    def _constraints(
        self, relations: list[tuple[Link, NounPhrase | None]], index: int
    ) -> tuple[tuple[Constraint, ...], Mount | None]:
        constraints: list[Constraint] = []
        mount = None
        for link, phrase in relations:
            relation = read_relation(link.sense, phrase)
            mount = relation.mount or mount
            rules = [relation.rules[index % len(relation.rules)]] if relation.alternate else relation.rules
            targets = list(self._targets(relation.target)) if rules else []
            constraints += [Constraint(rule, targets[index % len(targets)], True) for rule in rules]
        return tuple(constraints), mount

    def _places(self, relations: list[tuple[Link, NounPhrase | None]]) -> int:
        """Four for "in each corner", and as many as there are for "on each desk"."""
        for link, phrase in relations:
            if phrase and phrase.determiner in ("each", "either"):
                relation = read_relation(link.sense, phrase)
                return relation.at_least * len(list(self._targets(relation.target)))
        return 1

    def _targets(self, target: NounPhrase | str | None) -> Iterator[str | None]:
        if not isinstance(target, NounPhrase):
            yield target
        elif not target.words and self.last:
            yield from self.last
        else:
            every = "all the" if target.determiner == "each" else "the"
            yield from (placement.name for placement in find(self.editor, f"{every} {' '.join(target.words)}"))
