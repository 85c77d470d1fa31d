"""What the first release stored must open whole."""

import json
from pathlib import Path

import pytest

import roomwright

RECORD = Path(__file__).with_name("record_format_1.json")


def test_a_record_with_no_unit_and_a_plain_room_is_rebuilt_as_it_was():
    stored = json.loads(RECORD.read_text(encoding="utf-8"))
    assert "unit" not in stored and roomwright.open_room(RECORD) == []
    read = roomwright.current_record().to_json()
    assert (read["unit"], read["rooms"]) == (1, stored["rooms"])
    objects = {entry["name"]: entry for entry in read["objects"]}
    for entry in stored["objects"]:
        again = objects.pop(entry["name"])
        assert (again["asset"], again["support"]) == (entry["asset"], entry["support"])
        assert again["position"] == pytest.approx(entry["position"], abs=0.002)
    assert not objects
