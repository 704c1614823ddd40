import shutil
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede import Document, Mention, ModelError, Turn
from antecede.formats import read_documents
from antecede.network.files import SHIPPED
from antecede.scoring import conll_f1

STORY = (Path(__file__).parents[3] / "examples/lighthouse.txt").read_text(encoding="utf-8")


def chains(document):
    return [[" ".join(mention.text.split()) for mention in entity.mentions] for entity in document.entities]


def test_the_first_example():
    document = antecede.resolve("Ada met Tom. She lent him her notes.")
    assert chains(document) == [["Ada", "She", "her"], ["Tom", "him"]]
    assert [(entity.name, entity.type) for entity in document.entities] == [
        ("Ada", "person"),
        ("Tom", "person"),
    ]
    assert [(mention.start, mention.kind) for mention in document.entities[0].mentions[:2]] == [
        (0, "name"),
        (13, "pronoun"),
    ]


@pytest.mark.parametrize("text", ["", " \n", "***", ".", "Run!", "It is raining, and it is hard to see."])
def test_texts_without_entities(text):
    assert antecede.resolve(text).entities == ()


@given(
    st.lists(
        st.sampled_from(["Ann", "she", "her", "the dog", "it", "😀", "\ud800", "\r\n", ".", '"', "**", "I"])
    )
)
def test_offsets_point_into_the_text_and_no_span_repeats(words):
    text = " ".join(words)
    document = antecede.resolve(text)
    mentions = [mention for entity in document.entities for mention in entity.mentions]
    assert all(text[mention.start : mention.end] == mention.text != "" for mention in mentions)
    spans = {mention.span for mention in mentions}
    assert len(spans) == len(mentions)
    assert {span for link in document.links for span in (link.anaphor, link.antecedent)} == spans


@pytest.mark.parametrize(
    ("text", "name", "chain"),
    [
        ("My friend Sara moved to Lisbon. She loves it.", "Sara", ["My friend Sara", "She"]),
        ("The mayor, Ivo Dunn, resigned. He was ill.", "Ivo Dunn", ["The mayor, Ivo Dunn", "He"]),
        ("Ann Berg, a nurse, won. She wept.", "Ann Berg", ["Ann Berg, a nurse", "She"]),
        ("After thanking the coach, Peter left. He was ill.", "Peter", ["Peter", "He"]),
    ],
)
def test_an_apposition_is_one_mention_and_lends_its_name(text, name, chain):
    document = antecede.resolve(text)
    assert (document.entities[0].name, chains(document)) == (name, [chain])


def test_threads_change_nothing():
    text = STORY * 4
    assert antecede.load(threads=1).resolve(text) == antecede.load(threads=3).resolve(text)


def test_wrapping_and_line_ends_change_no_chain():
    wrapped = "\r\n\r\n".join(
        "\r\n".join(textwrap.wrap(each, 50, break_on_hyphens=False)) for each in STORY.split("\n\n")
    )
    assert chains(antecede.resolve(wrapped)) == chains(antecede.resolve(STORY))


def test_min_confidence_drops_the_doubtful_links():
    links = antecede.resolve(STORY).links
    middle = sorted(link.confidence for link in links)[len(links) // 2]
    kept = antecede.resolve(STORY, min_confidence=middle).links
    assert kept == tuple(link for link in links if link.confidence >= middle) != links


def test_the_callers_speakers_part_two_people_who_say_i():
    text = "I lost my key. I found my map."
    document = antecede.resolve(Document(text, speakers=(Turn(0, 14, "Ann"), Turn(15, 30, "Bo"))))
    assert [[mention.start for mention in entity.mentions] for entity in document.entities] == [
        [0, 7],
        [15, 23],
    ]


def test_a_transcripts_labels_name_its_speakers():
    document = antecede.resolve("Ravi: I sent you the file.\nMei: Thanks, I saw it.\nRavi: I am glad.")
    assert [chain for chain in chains(document) if "I" in chain] == [
        ["Ravi", "I", "Ravi", "I"],
        ["you", "Mei", "I"],
    ]


def test_only_the_callers_mentions_are_linked():
    text = "Ada Byron met Tom. She lent him a pen."
    document = antecede.resolve(Document(text, mentions=(Mention(4, 9), Mention(19, 22))))
    assert chains(document) == [["Byron", "She"]]


def test_an_entity_spans_a_long_text():
    text = "Zofia Marek sailed at dawn.\n\n" + STORY * 12 + "\n\nZofia Marek came home."
    assert ["Zofia Marek", "Zofia Marek"] in chains(antecede.resolve(text))


@pytest.mark.parametrize("name", ["encoder.safetensors", "linker.onnx", "tokenizer.json", "given_names.json"])
def test_a_damaged_model_says_so(tmp_path, name):
    shutil.copytree(SHIPPED / "fast", tmp_path / "model")
    (tmp_path / "model" / name).write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        antecede.load(tmp_path / "model")


def test_accuracy_on_the_development_set(data_folder):
    keys = list(read_documents(data_folder / "gum/raw/dev.jsonl"))
    assert conll_f1(keys, list(antecede.load().resolve_many(keys))) > 65.5
