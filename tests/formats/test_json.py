import json
from dataclasses import replace

import pytest

from antecede.document import Candidate, Document, Entity, Link, Mention, Span, Token, Turn
from antecede.errors import InputError
from antecede.formats import document_from_words, read_records, render


def test_every_layer_survives(read):
    ada, she = Mention(0, 3, "Ada", "name", Span(0, 3)), Mention(4, 7, "she", "pronoun", optional=True)
    candidates = (Candidate(ada.span, 0.5, (("gender", 0.25),)), Candidate(None, 0.0))
    document = Document(
        "Ada she",
        7,
        (Entity((ada, she), "Ada", "person"),),
        (Link(she.span, ada.span, 0.0, "rule", candidates),),
        (Token(0, 3, "NNP", None, "root"), Token(4, 7, "PRP", 0, "dep")),
        (Span(0, 7),),
        (Turn(0, 7, "Ann"),),
        mentions=(ada,),
        extra={"year": [1843]},
    )
    assert read(render(document, "jsonl"), "jsonl") == [document]


def test_a_users_keys_are_kept_even_where_they_share_a_name_with_ours(read):
    record = {"id": 1, "text": "Ada she", "links": ["a.html"], "tokens": 2, "entities": {"tags": []}}
    [document] = read(json.dumps(record), "jsonl")
    linked = replace(document, links=(Link(Span(4, 7), Span(0, 3), 1.0),))
    written = json.loads(render(linked, "jsonl"))
    assert (written["links"], written["tokens"], written["input_entities"]) == (["a.html"], 2, {"tags": []})
    assert read(json.dumps(written), "jsonl")[0].links == linked.links


def test_a_users_fields_on_their_own_mentions_are_kept(read):
    mentions = [{"start": 0, "end": 3, "label": "PER"}]
    [document] = read(json.dumps({"text": "Ada", "mentions": mentions}), "jsonl")
    assert document.mentions == (Mention(0, 3, "Ada"),)
    assert json.loads(render(document, "jsonl"))["mentions"] == mentions


@pytest.mark.parametrize(
    "content", ['{"text": "a"}\n{"text": "b"}', '[\n {"text":\n"a"},\n {"Text": "b"}\n]\n']
)
def test_a_json_file_holds_an_array_or_objects(read, content):
    assert [document.text for document in read(content, "json")] == ["a", "b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "not valid JSON"),
        (b'{"doc_key": "a", "sentences": []}\f', "found '\\x0c'"),
        (b"[", "use --from json"),
        (b"[1]", "should be a JSON object"),
        (b'{"body": "a"}', "no \"text\"; its keys are ['body']"),
        (b'{"text": null}', "should be a string, not null"),
        (b'{"text": "\x81\x8d"}', "is not text in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"text": "a", "antecede_format": 2}', "newer antecede"),
        (b'{"text": "a", "entities": [{"mentions": [{"start": 0, "end": 2}]}]}', "not a span"),
        (b'{"text": "ab", "tokens": [{"start": 0, "end": 2}, {"start": 1, "end": 2}]}', "tokens overlap"),
        (b'{"doc_key": "a", "sentences": [["a"]], "clusters": [[[0, 1]]]}', "not a span of the 1 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_spoils_no_other(tmp_path, line, cause):
    path = tmp_path / "in.jsonl"
    path.write_bytes('{"text": "é"}\n\n'.encode() + line + '\n{"text": "ü"}'.encode())
    first, error, last = read_records(path)
    assert (first.text, last.text, error.source, error.line) == ("é", "ü", str(path), 3)
    assert cause in error.cause


def test_e2e_ends_are_inclusive_and_count_over_the_document(read):
    record = {
        "doc_key": "d_0",
        "sentences": [["Ada", "Lee", "."], ["She"]],
        "clusters": [[[0, 1], [3, 3]]],
        "x": 1,
    }
    [document] = read(json.dumps(record), "e2e")
    assert [mention.text for mention in document.entities[0].mentions] == ["Ada Lee", "She"]
    assert json.loads(render(document, "e2e")) == record
    assert read(json.dumps(record | {"predicted_clusters": []}), "e2e")[0].entities == ()


def test_a_document_from_a_callers_words():
    document = document_from_words([["I", "ca", "n't", "."], ["No"]], [["A"] * 4, ["B"]])
    assert (document.text, document.speakers) == ("I can't.\n\nNo", (Turn(0, 8, "A"), Turn(10, 12, "B")))
    with pytest.raises(InputError, match="list of words"):
        document_from_words(["not", "sentences"])
