"""Seeded damage to good input. ROOMWRIGHT_FUZZ=100 makes every fuzz test a hundred times as long."""

import copy
import json
import os
import random
import re
import warnings

from roomwright.addon.core.errors import RoomwrightError

LENGTH = int(os.environ.get("ROOMWRIGHT_FUZZ", "1"))
NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 1e-320, 255, 1e4, 1e9, 1e30, -1e300, 10**400, float("nan"), float("inf")]
TEXTS = ["", " ", "0", "-1", "nan", "é寝室🛏", "x" * 300, "../..", "C:\\a", "*", "floor", "door", "kit:", "<window>"]
VALUES = [*NUMBERS, *TEXTS, None, True, [], {}, [[]], [0, 0], [0, 0, 0], [None] * 3, {"": None}, "\0", "\ud800"]
TOKENS = [*map(str, NUMBERS), *TEXTS, *"\"'\\<>&=#,;:\t\n\r\0{}[]()", "²", "٣", "½", "İ", "\u2028", "\\u12", "9" * 5000]


def damaged_json(value, rng):
    """With one to three values replaced, removed, repeated or swapped."""
    root = [copy.deepcopy(value)]
    for _ in range(rng.randint(1, 3)):
        slots = list(_slots(root))
        holder, key = rng.choice(slots)
        action = rng.random()
        if action < 0.15 and holder is not root:
            del holder[key]
        elif action < 0.25 and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif action < 0.35:
            other, other_key = rng.choice(slots)
            holder[key] = copy.deepcopy(other[other_key])
        else:
            alike = NUMBERS if isinstance(holder[key], int | float) and action < 0.8 else VALUES
            holder[key] = copy.deepcopy(rng.choice(alike))
    return json.dumps(root[0]).encode()


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


def damaged_text(text, rng, words=()):
    """With one to four tokens replaced, removed or added."""
    tokens = re.findall(r"[\w.]+|\W", text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(tokens) + 1)
        source = rng.choice([TOKENS, tokens or TOKENS, words or TOKENS])
        tokens[at : at + rng.randrange(3)] = rng.choices(source, k=rng.randrange(3))
    return "".join(tokens)


def damaged_bytes(data, rng):
    """Cut off, or with some bytes changed, most often near an end, where formats keep their structure."""
    if rng.random() < 0.15:
        return data[: rng.randrange(len(data))]
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([1, -1]) * rng.randrange(min(len(data), rng.choice([40, 300, len(data)])))
        for index in range(at, min(at + rng.choice([1, 1, 4]), len(data))):
            data[index] = rng.choice([0, 255, 127, rng.randrange(256)])
    return bytes(data)


def fuzz(read, damage, rounds):
    """`read(damage(rng))` may succeed or raise RoomwrightError. Both must happen, and nothing else."""
    refused = 0
    for seed in range(rounds * LENGTH):
        given = damage(random.Random(seed))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", RuntimeWarning)
                read(given)
        except RoomwrightError as error:
            refused += 1
            assert str(error).strip(), seed
        except Exception as error:
            error.add_note(f"Seed {seed}: {given!r:.2000}")
            raise
    assert 0 < refused < rounds * LENGTH
