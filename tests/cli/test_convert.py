import gzip
import json

import pytest

CONLL = "#begin document (a); part 000\nAda\t(1)\nhid\t-\nher\t(1)\nhat\t-\n\n#end document\n"


@pytest.mark.parametrize("ending", [".conllu", ".sgml", ".jsonlines", ".ptb", ".json", ".jsonl.gz"])
def test_there_and_back(command, tmp_path, ending):
    (tmp_path / "a.conll").write_text(CONLL)
    assert command("convert", tmp_path / "a.conll", "--output", tmp_path / f"a{ending}").status == 0
    record = json.loads(command("convert", tmp_path / f"a{ending}", "--to", "jsonl").out)
    assert (record["id"], record["text"]) == ("a", "Ada hid her hat")
    assert [[each["text"] for each in entity["mentions"]] for entity in record["entities"]] == [
        ["Ada", "her"]
    ]


def test_from_and_to_override_the_endings(command, tmp_path):
    (tmp_path / "in.txt.gz").write_bytes(gzip.compress(CONLL.encode()))
    command(
        "convert",
        tmp_path / "in.txt.gz",
        "--from",
        "conll",
        "--to",
        "e2e",
        "--output",
        tmp_path / "out.conll",
    )
    assert json.loads((tmp_path / "out.conll").read_text())["clusters"] == [[[0, 0], [2, 2]]]


def test_a_flaw_is_one_line_and_the_rest_is_written(command):
    outcome = command("convert", "--from", "conll", "--to", "muc", stdin=CONLL.replace("hat\t-", "hat\t(2"))
    assert outcome.err.count("\n") == 1
    assert "<stdin>:5: unbalanced brackets: '(2' is never closed; mention dropped" in outcome.err
    assert outcome.out.count("<COREF") == 2


def test_a_target_is_needed(command):
    outcome = command("convert", stdin=CONLL)
    assert (outcome.status, outcome.out) == (1, "")
    assert "--to" in outcome.err


@pytest.mark.parametrize("resolver", ["fast", "hobbs"])
def test_resolving_changes_only_the_coreference_column(command, resolver):
    rows = ["Ada Lee", "hid", "her", "hat", "."]
    content = "#begin document (a)\n" + "".join(f"a\t0\t{i}\t{word}\tX\t(9)\n" for i, word in enumerate(rows))
    outcome = command("resolve", "--from", "conll", "--resolver", resolver, "--threads", 1, stdin=content)
    assert (outcome.status, outcome.err) == (0, "")
    assert "(9)" not in outcome.out
    before, after = ([line.split("\t")[:5] for line in text.splitlines()] for text in (content, outcome.out))
    assert before == after
