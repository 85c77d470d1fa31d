"""The weights that perception ships with, and the script that fits them."""

import ast
import json

import numpy as np
import train_judge

from roomwright.backend.perception import judging


def test_every_cue_that_is_measured_has_weights():
    """A renamed cue would silently count for nothing."""
    files = [*judging.WEIGHTS.parent.glob("*_cues.py"), judging.WEIGHTS.with_name("naming.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Dict)]
    measured = {key.value for node in nodes for key in node.keys if isinstance(key, ast.Constant)}
    assert len(measured) > 110
    assert measured <= set(json.loads(judging.WEIGHTS.read_bytes())["cues"])


def test_training_learns_which_masks_are_whole_and_which_reading_is_best(monkeypatch):
    rng = np.random.default_rng(0)

    def example():
        crisp, errors = rng.random(), rng.random(rng.integers(2, 6))
        whole = float(crisp > 0.5)
        return [({"crisp": crisp, "error": each}, (whole, *[whole * (each == errors.min())] * 2)) for each in errors]

    monkeypatch.setattr(train_judge, "STEPS", 150)
    weights = train_judge.train([example() for _ in range(300)])
    monkeypatch.setattr(judging, "_weights", lambda: {name: np.array(values) for name, values in weights.items()})
    good, poor, vague = judging.verdicts([{"crisp": 0.9}, {"crisp": 0.9, "error": 0.9}, {"crisp": 0.1}])
    assert min(good.whole, poor.whole) > 0.9 > 0.1 > vague.whole
    assert good.merit > poor.merit + 2 and good.placed > 0.7 > 0.3 > poor.placed
