import json
from pathlib import Path

import pytest

import antecede

EXAMPLES = Path(__file__).parents[2] / "examples"
STORY = EXAMPLES / "lighthouse.txt"


def spans(record):
    return [[(each["start"], each["end"]) for each in entity["mentions"]] for entity in record["entities"]]


def test_the_command_agrees_with_the_library(command):
    outcome = command("resolve", STORY)
    record = json.loads(outcome.out)
    expected = antecede.resolve(STORY.read_text(encoding="utf-8")).entities
    assert (outcome.status, outcome.err, record["id"]) == (0, "", str(STORY))
    assert spans(record) == [[mention.span for mention in entity.mentions] for entity in expected] != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("as_array", [False, True])
def test_piped_records_are_recognised_and_keep_their_keys(command, encoding, as_array):
    lines = (EXAMPLES / "records.jsonl").read_text()
    piped = json.dumps(list(map(json.loads, lines.splitlines())), indent=2) if as_array else lines
    outcome = command("resolve", "--to", "jsonl", stdin=piped.encode(encoding))
    found = [(record["id"], record["topic"]) for record in map(json.loads, outcome.out.splitlines())]
    assert found == [("a1", "study"), ("a2", "news"), ("a3", "work")]


def test_empty_text_gives_an_empty_result(command):
    outcome = command("resolve", stdin="")
    assert (outcome.status, json.loads(outcome.out)["entities"]) == (0, [])


def test_piped_text_view_has_no_escapes(command):
    outcome = command("resolve", STORY, "--to", "text")
    assert "]₁" in outcome.out
    assert "\x1b" not in outcome.out


def test_explain_lists_every_link(command):
    links = json.loads(command("resolve", STORY).out)["links"]
    assert command("resolve", STORY, "--explain").out.count(" → ") == len(links) > 0


def test_min_confidence_drops_the_doubtful_links(command):
    confidences = sorted(link["confidence"] for link in json.loads(command("resolve", STORY).out)["links"])
    middle = (confidences[0] + confidences[-1]) / 2
    links = json.loads(command("resolve", STORY, "--min-confidence", middle).out)["links"]
    assert 0 < len(links) == sum(confidence >= middle for confidence in confidences) < len(confidences)


@pytest.mark.parametrize("resolver", ["fast", "hobbs", "ge", "morton"])
def test_hints_reach_every_resolver(command, resolver):
    text = "Robin joined Halden. Halden paid Robin."
    outcome = command("resolve", "--hints", EXAMPLES / "hints.json", "--resolver", resolver, stdin=text)
    record = json.loads(outcome.out)
    assert [entity["name"] for entity in record["entities"]] == ["Robin Achebe", "Halden Robotics"]
    assert spans(record) == [[(0, 5), (33, 38)], [(13, 19), (21, 27)]]


def test_an_annotated_file_keeps_its_format(command, tmp_path):
    command("resolve", STORY, "--output", tmp_path / "story.conllu")
    assert command("resolve", tmp_path / "story.conllu").out.startswith("# newdoc")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"\x81\x8d\x8f\x90", "is not text"),
        (b"a" * 10_000_001, "at most 10,000,000"),
    ],
    ids=["missing", "binary", "undecodable", "too long"],
)
@pytest.mark.parametrize("target", ["jsonl", "json"])
def test_an_unusable_file_gets_one_line(command, tmp_path, content, cause, target):
    if content:
        (tmp_path / "in.txt").write_bytes(content)
    outcome = command("resolve", tmp_path / "in.txt", "--to", target)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert str(tmp_path / "in.txt") in outcome.err
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "yaml"], "--to takes"),
        (["--from", "yaml"], "--from takes"),
        (["--resolver", "quick"], "quick"),
        (["--resume"], "needs an --output"),
        (["--hints", STORY], "lighthouse.txt:1: not valid JSON"),
        (["--hints", "nowhere.json"], "nowhere.json: No such file"),
        (["--output", STORY / "out.jsonl"], "out.jsonl: "),
    ],
)
def test_a_bad_option_gets_one_line(command, arguments, cause):
    outcome = command("resolve", STORY, *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "x" * 1_000_000,
        "\n" * 1_000_000,
        "he she it they " * 1_000,
        "Ada \ud800 left. She \udfff\x00 ran.",
        "彼女は本を読んだ。Она читала книгу. 👩‍🔬 قرأت الكتاب",
    ],
    ids=["no spaces", "blank lines", "pronouns", "surrogates and NUL", "not English"],
)
def test_hostile_text_comes_back_untouched_with_true_offsets(command, text):
    outcome = command("resolve", stdin=json.dumps({"text": text}))
    record = json.loads(outcome.out)
    assert (outcome.status, outcome.err, record["text"]) == (0, "", text)
    for mention in (mention for entity in record["entities"] for mention in entity["mentions"]):
        assert mention["text"] == text[mention["start"] : mention["end"]] != ""
