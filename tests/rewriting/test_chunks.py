import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked_text import marked

from antecede.document import Document
from antecede.errors import InputError
from antecede.rewriting import chunk

SENTENCES = [
    "[Ada Byron|1:person] joined [Acme|2:organization] in May.",
    "[She|1] ran [its|2] mill, and [she|1] did well.",
    "[The firm|2] paid [Byron|1] a fortune.",
    "[They|2] have a Llanfairpwllgwyngyllgogerychwyrndrobwll office.",
]


def test_the_first_mention_in_each_chunk_is_spelt_out():
    chunks = chunk(marked(" ".join(SENTENCES[:3])), 50)
    assert [c.text for c in chunks] == [
        "Ada Byron joined Acme in May.",
        "Ada Byron ran Acme's mill, and she did well.",
        "The firm (Acme) paid Ada Byron a fortune.",
    ]
    assert [c.entities for c in chunks] == [("Ada Byron", "Acme")] * 2 + [("Acme", "Ada Byron")]


def test_a_chunk_that_names_its_entities_is_untouched():
    document = marked(" ".join(SENTENCES))
    assert [c.text for c in chunk(document)] == [document.text]


@given(
    st.lists(st.sampled_from(SENTENCES), max_size=8), st.sampled_from([" ", "\r\n\r\n"]), st.integers(1, 150)
)
def test_chunks_fit_and_lose_nothing(sentences, gap, size):
    document = marked(gap.join(sentences))
    restored = ""
    for piece in chunk(document, size):
        assert 0 < len(piece.text) <= size
        text = piece.text
        for edit in reversed(piece.edits):
            text = text[: edit.new_start] + edit.original + text[edit.new_end :]
        assert text == document.text[piece.start : piece.end]
        restored += text
    assert "".join(restored.split()) == "".join(document.text.split())


def test_size_must_be_positive():
    with pytest.raises(InputError):
        chunk(Document("Hello."), 0)
