from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.document import Document, Span, Token
from antecede.formats.trees import walk
from antecede.syntax.analysis import Analyser
from antecede.syntax.chart import best_splits


@pytest.fixture(scope="module")
def analyser():
    return Analyser(threads=1)


@given(st.integers(2, 9), st.integers(0, 1000))
def test_the_chart_finds_the_best_tree(words, seed):
    gains = np.random.default_rng(seed).random((words, words))
    splits = best_splits(gains)

    @cache
    def best(first, length, choose):
        lefts = range(1, length) if choose else [int(splits[first, length - 1])] * (length > 1)
        parts = (best(first, left, choose) + best(first + left, length - left, choose) for left in lefts)
        return gains[first, length - 1] + max(parts, default=0)

    assert best(0, words, False) == pytest.approx(best(0, words, True))


def test_a_plain_sentence(analyser):
    text = "The keeper lit the lamp."
    document = analyser.analyse(Document(text))
    assert [token.tag for token in document.tokens] == ["DT", "NN", "VBD", "DT", "NN", "."]
    phrases = {(node.label, text[node.start : node.end]) for node, _ in walk(document.trees)}
    assert {("S", text), ("NP", "The keeper"), ("VP", "lit the lamp"), ("NP", "the lamp")} <= phrases


def test_a_sentence_longer_than_a_window_is_one_tree_over_every_word(analyser):
    document = analyser.analyse(Document("the dog and " * 200 + "the cat. It ran."))
    assert [Span(tree.start, tree.end) for tree in document.trees] == list(document.sentences)
    assert len(document.trees) == 2
    leaves = sorted(node.start for node, entering in walk(document.trees) if entering and not node.children)
    assert leaves == [token.start for token in document.tokens]


def test_given_tokens_and_tags_are_kept(analyser):
    tokens = (Token(0, 8, "XX"), Token(9, 14))
    analysed = analyser.analyse(Document("New York grows", tokens=tokens))
    assert analysed.tokens[0] == tokens[0]
    assert replace(analysed.tokens[1], tag=None) == tokens[1]
    assert analysed.tokens[1].tag
