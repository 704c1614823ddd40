import json

import pytest

from antecede.qa import Index


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


DOCUMENTS = lines({"id": 1, "text": "Otters eat fish."}, {"id": "b", "text": "Moles eat worms."})


@pytest.fixture
def index(command, tmp_path):
    assert command("index", "-o", tmp_path / "i.db", stdin=DOCUMENTS).status == 0
    return tmp_path / "i.db"


def test_one_question(command, index):
    assert command("ask", index, "What do moles eat?").out.startswith("1. Moles eat worms.\n   b 0-16\n")
    assert "No answer" in command("ask", index, "zebras").out


def test_a_second_run_writes_nothing(command, index):
    before = index.read_bytes()
    assert command("index", "-o", index, stdin=DOCUMENTS).status == 0
    assert index.read_bytes() == before


def test_removing(command, index):
    assert command("index", "-o", index, "--remove", "b", "--remove", "c").status == 1
    assert command("index", "-o", index, "--remove", 1).status == 0
    with Index(index) as opened:
        assert opened.ids() == ["b"]


def test_two_documents_with_one_id_are_reported(command, index):
    outcome = command(
        "index", "-o", index, stdin=lines({"id": 3, "text": "Bats."}, {"id": 3, "text": "Owls."})
    )
    assert outcome.status == 1
    assert "two documents have the id 3" in outcome.err


def test_a_file_of_questions(command, index, tmp_path):
    path = tmp_path / "q.jsonl"
    path.write_text(
        lines({"id": 5, "question": "otters", "topic": "x"}, {"id": 6}, {"id": 7, "question": "?"})
    )
    outcome = command("ask", index, "--questions", path)
    first, second = map(json.loads, outcome.out.splitlines())
    assert first["answers"][0].pop("original") == "Otters eat fish."
    assert first["answers"] == [
        {"text": "Otters eat fish.", "document": 1, "start": 0, "end": 16, "score": 1.0}
    ]
    assert (first["id"], first["topic"], second["answers"]) == (5, "x", [])
    assert outcome.status == 1
    assert "q.jsonl:2" in outcome.err


def test_scoring(command, index, tmp_path):
    (tmp_path / "q.tsv").write_text("1\tWhat do otters eat?\n2\tWhat do otters eat?\n3\tWhy?\n")
    (tmp_path / "p").write_text("1 fish(es)?\n2 worms?\n")
    outcome = command(
        "ask", index, "--questions", tmp_path / "q.tsv", "--patterns", tmp_path / "p", "--to", "jsonl"
    )
    result = json.loads(outcome.out)
    assert (result["questions"], result["skipped"], result["with_coref"]) == (2, 1, 75)


def test_the_prompt_answers_each_line(command, index):
    outcome = command("ask", index, "--to", "jsonl", stdin="otters\n\nmoles\n")
    assert [json.loads(line)["answers"][0]["document"] for line in outcome.out.splitlines()] == [1, "b"]


def test_the_index_is_not_an_output(command, index):
    before = index.read_bytes()
    assert command("ask", index, "otters", "-o", index).status == 1
    assert index.read_bytes() == before
