"""Checked values from JSON that people and other programs wrote."""

import json
import math
from collections.abc import Callable
from typing import Any, TypeVar

from ..errors import RoomwrightError

MOST_ENTRIES = 20_000
Json = dict[str, Any]
T = TypeVar("T")


def rounded(values: Any) -> list[float]:
    return [round(float(value), 5) + 0.0 for value in values]


def given(data: Any) -> Json:
    """Programs write null for what they leave out."""
    if not isinstance(data, dict):
        raise ValueError(f"expected {{...}} and found {json.dumps(data)[:60]}")
    return {key: value for key, value in data.items() if value is not None}


def listed(data: Json, key: str, most: int = MOST_ENTRIES) -> list[Any]:
    items = data.get(key) or []
    if not isinstance(items, list):
        raise ValueError(f'"{key}" must be a list')
    if len(items) > most:
        raise ValueError(f'"{key}" has {len(items):,} entries, and the limit is {most:,}')
    return items


def explained(read: Callable[[Json], T], data: Json, where: str) -> T:
    try:
        return read(data)
    except KeyError as error:
        raise RoomwrightError(f'{where}: "{error.args[0]}" is missing.') from error
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise RoomwrightError(f"{where}: {error}.") from error


def numbers(values: Any, count: int) -> list[float]:
    try:
        found = [float(value) for value in values] if isinstance(values, list) else []
    except (TypeError, ValueError):
        found = []
    if len(found) != count or not all(map(math.isfinite, found)):
        wanted = "a number" if count == 1 else f"a list of {count} numbers"
        raise ValueError(f"expected {wanted} and found {json.dumps(values[0] if count == 1 else values)[:60]}")
    return found
