import json

import pytest
from marked_text import marked

from antecede.formats import dumps

KEYS = [marked("[Ada|1] met [Tom|2]. [She|1] paid [him|2].", id=name) for name in "ab"]
RESPONSES = [KEYS[1], marked("[Ada|1] met Tom. [She|1] paid him.", id="a")]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "key.conll").write_text(dumps(KEYS, "conll"))
    (tmp_path / "response.jsonl").write_text(dumps(RESPONSES, "jsonl"))
    return tmp_path / "key.conll", tmp_path / "response.jsonl"


def test_json_has_the_average_in_percent_and_the_settings(command, files):
    record = json.loads(command("score", *files, "--to", "json", "--per-document").out)
    assert record["conll"] == pytest.approx(600 / 7)
    assert record["settings"] == {"match": "exact", "singletons": False, "blanc": "conll"}
    assert [(each["id"], each["muc"]["recall"]) for each in record["per_document"]] == [("a", 50), ("b", 100)]


def test_text_states_its_settings(command, files):
    out = command("score", *files, "--match", "head", "--singletons").out
    assert "head match, with singletons" in out
    assert out.splitlines()[-1].split() == ["CoNLL", "85.71"]


def test_a_second_response_is_compared(command, files):
    record = json.loads(command("score", *files, "--against", files[0], "--samples", 100, "--to", "json").out)
    assert record["against"]["difference"] == pytest.approx(-100 / 7)


def test_the_ending_of_the_output_asks_for_the_page(command, files, tmp_path):
    command("score", *files, "--output", tmp_path / "errors.html")
    assert (tmp_path / "errors.html").read_text().count('class="m missed"') == 2


def test_a_conll_file_of_any_name_is_known_by_its_header(command, files, tmp_path):
    (tmp_path / "a.response").write_text(dumps(KEYS, "conllu"))
    outcome = command("score", files[0].rename(tmp_path / "a.key"), tmp_path / "a.response", "--to", "json")
    assert json.loads(outcome.out)["conll"] == 100


def test_refusals(command, files, tmp_path):
    key, response = files
    (tmp_path / "a.key").write_text("Ada met Tom.")
    (tmp_path / "bare.jsonl").write_text('{"text": "Ada"}')
    for arguments, message in [
        ((key, "-"), "the response lacks 'a'"),
        ((tmp_path / "a.key", response), "give one with --from"),
        ((tmp_path / "bare.jsonl", response), "the key has no entities"),
        ((key, response, "--output", key), "this is an input"),
    ]:
        outcome = command("score", *arguments, stdin=dumps(RESPONSES[:1], "jsonl"))
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
        assert message in outcome.err
