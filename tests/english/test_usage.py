import json

import pytest

from antecede.english.usage import FORMAT_VERSION, USAGE_FILE, clues


def test_the_shipped_file_has_our_format():
    assert json.loads(USAGE_FILE.read_bytes())["format_version"] == FORMAT_VERSION


def test_learning_tells_his_from_him():
    pytest.importorskip("scipy")
    from antecede.training.usage import learn_usage

    learnt = learn_usage(["I saw his hat. I saw him there. He has been out, and he is tired. "] * 10)
    weights = learnt["weights"]["possessive"]
    hat, there = (sum(weights.get(clue, 0) for clue in clues(["saw"], [word])) for word in ("hat", "there"))
    assert hat > 0 > there
