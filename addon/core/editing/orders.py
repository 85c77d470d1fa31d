"""Cuts a request into orders, and words each as a verb followed by what it applies to."""

import re
from typing import NamedTuple

from ..errors import RoomwrightError
from ..language import MAX_PROMPT_LENGTH

VERBS = {
    "add": "add|insert|put|place|hang|set|lay|stand|mount",
    "copy": "copy|duplicate|clone",
    "remove": "remove|delete|get rid of|take away|take out|take down|throw out|throw away|lose|no more",
    "clear": "clear off|clear|empty",
    "dress": "dress|decorate|fill|stock",
    "replace": "replace|swap out|swap|switch|exchange",
    "move": "move|push|pull|slide|shift|nudge|bring|raise|lift|lower|cent(?:re|er)",
    "turn": "turn|rotate|spin|flip|face|point|angle",
    "change": "make|change|paint|colou?r|recolou?r|restyle|reupholster|resize|scale|enlarge|grow|shrink|widen",
}
_ANY_VERB = "|".join((*VERBS.values(), "take"))
_BREAK = re.compile(
    rf"[;\n]|\.(?=\s|$)|(?:,? and then|,? then|,? and|,) (?=(?:{_ANY_VERB}) (?:the|an?|it|them|all|some|two)\b)", re.I
)
_COURTESY = re.compile(r"^(?:(?:please|now|also|then|(?:can|could|would) you|let'?s) +)*|,? please$|[!?]+$", re.I)
_INSTEAD = re.compile(
    r"\bremove ([^.;]+?),? (?:and then|and|then) (?:add|put) ([^.;]+?) (?:in (?:its|their) place|instead)\b", re.I
)
_WANT = r"i(?: want| need| would like|['’]d like)"
_LOOK = r"(?:colou?r|material|style|size)"
# The first that matches the whole order applies.
_REWORDINGS = (
    (rf"{_WANT} to ((?:{_ANY_VERB}) .+)", r"\1"),
    (rf"{_WANT} ((?:an?|another|some|more|two|three|four|\d+) .+)", r"add \1"),
    (rf"{_WANT} (.+?) to (?:be )?(.+)", r"make \1 \2"),
    (r"i (?:do not|don['’]t) (?:want|need) (.+)", r"remove \1"),
    (r"(the .+?) (?:should|must|needs? to) (?:be )?(.+)", r"make \1 \2"),
    (r"have (the .+ face .+)", r"make \1"),
    (r"(?:take|throw) (.+) (?:away|out|down)", r"remove \1"),
    (r"take (?!away |out |down )(.+?) (?:off of|off|out of|from) (.+)", r"remove \1 from \2"),
    (rf"(?:change|set) the {_LOOK} of (.+?) to (.+)", r"make \1 \2"),
)


class Order(NamedTuple):
    action: str
    """A key of VERBS."""
    verb: str
    text: str


def orders_in(text: str) -> list[Order]:
    if len(text) > MAX_PROMPT_LENGTH:
        raise RoomwrightError(f"The sentence has {len(text)} characters; the limit is {MAX_PROMPT_LENGTH}.")
    parts = (
        _COURTESY.sub("", " ".join(part.split())) for part in _BREAK.split(_INSTEAD.sub(r"replace \1 with \2", text))
    )
    return [_order(part) for part in list(filter(None, parts)) or [""]]


def _order(text: str) -> Order:
    plain = next((m.expand(words) for form, words in _REWORDINGS if (m := re.fullmatch(form, text, re.I))), text)
    for action, verbs in VERBS.items():
        if match := re.match(rf"({verbs}) (.+)", plain, re.I):
            return Order(action, match[1].casefold(), match[2])
    raise RoomwrightError(
        f"“{text}” is not an edit that Roomwright knows. Begin with add, remove, replace, move, turn, make, "
        "copy, clear or dress, as in “make the sofa blue”."
    )
