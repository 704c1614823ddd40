import math
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked_text import marked

from antecede.document import Document
from antecede.errors import InputError
from antecede.qa import Index

FILLER = "Rain fell all over the valley and went on falling for a great many weary weeks together. " * 6
COMPOSER = marked(
    f"[Beethoven|1:person] wrote nine symphonies. {FILLER}Haydn died in 1809. {FILLER}"
    f"[He|1] died in March 1827. {FILLER}",
    "composer",
)


@pytest.fixture
def index(tmp_path):
    with Index(tmp_path / "a b?.db", create=True) as index:
        yield index


@pytest.mark.parametrize("ranker", ["default", "att"])
def test_a_chain_finds_the_answer_and_names_its_subject(index, ranker):
    index.add([COMPOSER, Document("Otters eat fish.", 7)])
    best = index.ask("When did Beethoven die?", ranker=ranker)[0]
    assert "He (Beethoven) died in March 1827." in best.text
    assert best.document == "composer"
    assert best.text.replace(" (Beethoven)", "") == COMPOSER.text[best.start : best.end]
    without = index.ask("When did Beethoven die?", ranker=ranker, coref=False)
    assert "1827" not in without[0].text
    assert not any("(" in answer.text for answer in without)


@pytest.mark.parametrize(
    ("source", "weights"),
    [
        ("Alpha and gamma.", 2),
        ("Alpha beta.", 2.25),
        ("Alpha here. Gamma there.", 1.5),
        ("Alpha here. Nothing. Gamma there.", 1.25),
        ("Alpha here. Nothing. Nothing. Gamma there.", 1),
        (f"Alpha {'la ' * 90}here. Gamma {'la ' * 90}there.", 1),
        (f"Alpha here. La {'la ' * 170}la. Gamma there.", 1),
        ("[Alpha|1] here. Nothing. Nothing. [It|1] has gamma.", 1.9),
    ],
)
def test_table_7_scores(index, source, weights):
    index.add(marked(source, 1))
    (answer,) = index.ask("alpha beta gamma", ranker="att")
    assert answer.score == pytest.approx(weights * math.log(2), abs=1e-3)


def test_table_7_selection(index):
    texts = ["Otters swim. Otters dive in cold rivers.", "Otters dive in rivers.", "Otters eat."]
    index.add(Document(text, id) for id, text in enumerate(texts))
    answers = index.ask("otters", ranker="att")
    assert [(answer.document, answer.text) for answer in answers] == [(0, texts[0]), (2, texts[2])]


def test_only_50_documents_are_retrieved(index):
    index.add(Document(f"Otter word{id}.", id) for id in range(60))
    assert len(index.ask("otter", count=60)) == 50


def test_the_default_ranker_prefers_what_the_question_asks_for(index):
    sentences = [
        "The mill was built of stone.",
        "The mill was built in 1820.",
        "The mill was built by Ada Byron.",
    ]
    index.add(Document(f" {FILLER}".join(sentences), 1))
    assert "1820" in index.ask("When was the mill built?")[0].text
    assert "Ada Byron" in index.ask("Who built the mill?")[0].text


def test_documents_are_replaced_and_removed(index):
    index.add([Document("Otters swim.", 1), Document("Moles dig.", "1"), Document("Bats fly."), Document("")])
    index.add(Document("Voles hide.", 1))
    assert index.ask("otters") == []
    assert [answer.document for answer in index.ask("voles")] == [1]
    assert index.remove("1")
    assert not index.remove("1")
    assert index.ask("moles") == []
    assert len(index.ids()) == 3


def test_a_reader_sees_what_another_adds(index, tmp_path):
    assert index.ask("otters") == []
    index.add(Document("Otters swim.", 1))
    assert index.ask("otters")
    with Index(tmp_path / "a b?.db") as other:
        other.add(Document("Moles dig.", 2))
    assert index.ask("moles")[0].document == 2


@pytest.mark.parametrize(
    "question",
    ['"otters', "otters AND NOT (", "otters*", "'; DROP TABLE sentences; -- otters", "ÓTTER\0\ud800"],
)
def test_operators_are_words(index, question):
    index.add(Document("Otters swim.", 1))
    assert [answer.text for answer in index.ask(question)] == ["Otters swim."]


words = st.sampled_from(["otter", "É" * 40, "🦦" * 70, "x" * 300, "[she|1]", "[Her|1]", ".", "\n\n", "(a)"])


@settings(max_examples=60)
@given(st.lists(words, max_size=60), st.sampled_from(["default", "att"]))
def test_answers_fit_and_match_their_offsets(tmp_path_factory, words, ranker):
    document = marked("[Zoë Ångström|1] saw an otter. " + " ".join(words), 1)
    with Index(tmp_path_factory.mktemp("index") / "i.db", create=True) as index:
        index.add(document)
        answers = index.ask("otter Zoë", ranker=ranker)
    assert answers
    for answer in answers:
        assert 0 < len(answer.text.encode()) <= 250
        assert re.sub(r" \(Zoë Ångström('s)?\)", "", answer.text) == document.text[answer.start : answer.end]


def test_another_file_is_never_overwritten(tmp_path):
    (tmp_path / "notes").write_text("my notes")
    with closing(sqlite3.connect(tmp_path / "theirs")) as connection:
        connection.execute("CREATE TABLE documents(id)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(InputError, match="not an antecede index"):
            Index(path, create=True)
        assert path.read_bytes() == before


def test_a_missing_damaged_or_newer_index_is_refused(tmp_path):
    path = tmp_path / "i.db"
    with pytest.raises(InputError, match="no such index"):
        Index(path)
    Index(path, create=True).close()
    whole = path.read_bytes()
    path.write_bytes(whole[:5000])
    with pytest.raises(InputError, match="can't use"), Index(path) as index:
        index.ask("otters")
    path.write_bytes(whole[:63] + b"\x09" + whole[64:])
    with pytest.raises(InputError, match="format 9"):
        Index(path)


def test_a_kill_in_mid_write_leaves_the_index_as_it_was(tmp_path):
    path = tmp_path / "i.db"
    with Index(path, create=True) as index:
        index.add(Document("Otters swim.", 1))
    size = path.stat().st_size
    script = """
import os, sys
from antecede.document import Document
from antecede.qa import Index, store
put = store.Store.put
store.Store.put = lambda self, entry: (put(self, entry), os._exit(9))
Index(sys.argv[1]).add(Document("Moles dig and dig and dig and dig and dig all day long. " * 25000, 1))
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.stat().st_size > size
    with Index(path) as index:
        assert [answer.text for answer in index.ask("otters moles")] == ["Otters swim."]
