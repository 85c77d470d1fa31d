import pytest

from roomwright.addon.core.layout import Layout
from roomwright.addon.core.shortfalls import Misplaced, NoAsset, NoRoom, from_sentences, in_sentences
from roomwright.addon.core.wishes import DOOR, Constraint, Rule


def test_what_is_missing_several_times_is_said_once():
    layout = Layout([], shortfalls=[NoRoom("bed", "pantry"), "It rained.", NoRoom("bed", "pantry"), "It rained."])
    assert layout.unmet == ["No room for “bed” in the pantry (2 asked for).", "It rained."]


@pytest.mark.parametrize("rule", Rule)
def test_stored_sentences_give_their_structure_back(rule):
    shortfalls = [
        *[NoAsset("zorblax (large)")] * 3,
        NoRoom("sign that is not lit", "bedroom 2"),
        Misplaced.of("Lamp 2", Constraint(rule, DOOR)),
        Misplaced.of("Bed", Constraint(rule)),
        "The type of room is not known.",
    ]
    assert from_sentences(in_sentences(shortfalls)) == shortfalls


def test_a_sentence_that_a_file_repeats_counts_each_time():
    assert from_sentences(["No room for “bed” in the hall."] * 2) == [NoRoom("bed", "hall")] * 2
