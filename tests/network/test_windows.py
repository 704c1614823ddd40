import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.document import Document, Span
from antecede.network.files import SHIPPED
from antecede.network.passage import assign_heads, read_passage
from antecede.network.runtime import Network
from antecede.network.windows import cut_windows


@pytest.fixture(scope="module")
def lexicon():
    return Network(SHIPPED / "fast").lexicon


@given(
    sentences=st.lists(
        st.lists(st.sampled_from(["Ann", "ran", "xqzjvkw", "😀"]), min_size=1, max_size=90), min_size=1
    ),
    size=st.integers(16, 200),
)
def test_windows_cover_every_word_once(lexicon, sentences, size):
    passage = read_passage(Document(" ".join(" ".join(words) + "." for words in sentences)))
    forms = lexicon.forms(passage.words)
    windows = list(cut_windows(passage, forms, lexicon, size))
    numbers = np.arange(len(passage))
    assert np.concatenate([numbers[window.words] for window in windows]).tolist() == numbers.tolist()
    for window in windows:
        assert len(window.subwords) <= size * 1.5 + 2
        assert (window.subwords[window.word_positions] == forms.subwords[forms.bounds[window.words]]).all()


def test_an_acronym_has_the_key_of_its_initials(lexicon):
    forms = lexicon.forms(["the", "Bureau", "of", "Land", "Management", "BLM", "BLN"])
    assert forms.initial_key[:5].sum() == forms.acronym_key[5] != forms.acronym_key[6]


def test_special_tokens_in_text_are_only_text(lexicon):
    assert lexicon.closing not in lexicon.forms(["[SEP]"]).subwords


def test_nested_spans_get_heads_of_their_own():
    passage = read_passage(Document("Portland, Oregon"))
    assert assign_heads(passage, [Span(0, 16), Span(0, 8)]) == {0: (1, 0, 0), 1: (0, 0, 2)}
