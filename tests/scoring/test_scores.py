from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scorch import scores as scorch

from antecede.document import Document, Entity, Mention, Span
from antecede.errors import InputError
from antecede.formats import document_from_words, read_documents
from antecede.scoring import Settings, conll_f1, paired_bootstrap, score
from antecede.scoring.assignment import best_pairing
from antecede.scoring.scores import TITLES

WITH_SINGLETONS = Settings(singletons=True)


def document(*entities, id=None, text="x " * 40):
    """An entity is a list of word numbers, or of character spans."""
    spans = [[(2 * m, 2 * m + 1) if isinstance(m, int) else m for m in entity] for entity in entities]
    return Document(text, id, tuple(Entity(tuple(Mention(*span) for span in entity)) for entity in spans))


partitions = st.dictionaries(st.integers(0, 15), st.integers(0, 4), min_size=1).map(
    lambda labels: [[m for m in labels if labels[m] == label] for label in set(labels.values())]
)


@given(partitions, partitions)
def test_the_metrics_agree_with_scorch(key, response):
    assume({*chain(*key)} & {*chain(*response)})  # scorch divides by zero otherwise
    total = score([document(*key)], [document(*response)], WITH_SINGLETONS).total
    oracles = {"muc": scorch.muc, "bcub": scorch.b_cubed, "ceafm": scorch.ceaf_m, "ceafe": scorch.ceaf_e}
    for name, oracle in oracles.items():
        expected = oracle(list(map(set, key)), list(map(set, response)))
        assert total[name] == pytest.approx([100 * value for value in expected])


@given(partitions, partitions, st.sampled_from(["exact", "head", "partial", "min"]), st.booleans())
@settings(max_examples=60)
def test_invariants(key, response, match, singletons):
    def total(one, other, copies=1):
        return score(
            [document(*one)] * copies, [document(*other)] * copies, Settings(match, singletons)
        ).total

    forward, backward = total(key, response), total(response, key)
    for name in TITLES:
        assert all(0 <= figure <= 100 + 1e-9 for figure in forward[name])
        assert total(key[::-1], response, copies=3)[name] == pytest.approx(forward[name])
        if name != "blanc":
            assert forward[name].recall == pytest.approx(backward[name].precision)
        if any(len(entity) > 1 for entity in key):
            assert total(key, key)[name].f1 == pytest.approx(100)


@given(
    st.dictionaries(st.tuples(st.integers(0, 6), st.integers(0, 6)), st.integers(1, 9).map(lambda n: n / 7))
)
def test_the_sparse_pairing_is_as_good_as_the_dense_one(weights):
    dense = np.zeros((7, 7))
    for pair, weight in weights.items():
        dense[pair] = weight
    chosen = best_pairing(weights)
    assert all(len(set(side)) == len(chosen) for side in zip(*chosen, strict=True))
    assert sum(map(weights.get, chosen)) == pytest.approx(dense[linear_sum_assignment(-dense)].sum())


def test_singletons_count_only_on_request():
    key, response = document([0, 1], [2]), document([0, 1], [3])
    assert conll_f1([key], [response]) == 100
    assert score([key], [response], WITH_SINGLETONS).total["mentions"].f1 == pytest.approx(200 / 3)


@pytest.mark.parametrize(
    ("words", "matches"),
    [
        ("the old mill of Bath", {"exact", "head", "partial", "min"}),
        ("old mill", {"head", "partial", "min"}),
        ("mill", {"head", "partial"}),
        ("the old mill of Bath ;", {"head"}),
        ("Bath", set()),
    ],
)
def test_ways_of_matching(words, matches):
    text = "the old mill of Bath ; it"
    it, start = Mention(23, 25), text.index(words)
    key = Document(text, entities=(Entity((Mention(0, 20, minimum=Span(4, 12)), it)),))
    response = Document(text, entities=(Entity((Mention(start, start + len(words)), it)),))
    kinds = ("exact", "head", "partial", "min")
    assert {kind for kind in kinds if score([key], [response], Settings(kind)).total.conll == 100} == matches


def test_an_optional_mention_counts_only_if_the_response_marks_it(tmp_path):
    path = tmp_path / "key.sgml"
    path.write_text(
        '<COREF ID="1">x</COREF> <COREF REF="1">x</COREF> <COREF REF="1" STATUS="OPT">x</COREF> x'
    )
    [key] = read_documents(path)
    text = key.text
    assert (
        conll_f1([key], [document([0, 1], text=text)])
        == conll_f1([key], [document([0, 1, 2], text=text)])
        == 100
    )
    assert score([key], [document([0, 1], [2, 3], text=text)]).total["muc"].recall == 50


def test_documents_pair_by_id_in_any_order():
    one, two = document([0, 1], id="a#1"), document([2, 3], id="b")
    assert conll_f1([one, two], [two, one]) == 100
    assert conll_f1([one, two], [replace(two, id="b_0"), replace(one, id="a_1")]) == 100


@pytest.mark.parametrize(
    ("responses", "message"),
    [
        ([document(id="a")], "the response lacks 'b'"),
        ([document(id=name) for name in "abc"], "the key lacks 'c'"),
        ([document(id=name) for name in "aab"], "an id is repeated: 'a'"),
        ([document()], "2 in the key, 1 in the response"),
        (
            [document(id="a"), document(id="b", text="x x y")],
            "'b' has 'xxxx.*' in the key where the response has 'y'",
        ),
    ],
)
def test_documents_that_do_not_pair_up_are_refused(responses, message):
    with pytest.raises(InputError, match=message):
        score([document([0, 1], id="a"), document([0, 1], id="b")], responses)


def test_spacing_and_respelt_quotes_do_not_matter():
    key = document([(0, 5), (11, 14)], text='Ada\'s cat\n"she"')
    assert conll_f1([key], [document([(1, 7), (14, 17)], text=' Ada \'s cat " she "')]) == 100
    key, response = (document_from_words([["Ada", quote, "she"]]) for quote in ('"', "``"))
    key, response = (
        replace(each, entities=(Entity(tuple(Mention(t.start, t.end) for t in each.tokens[::2])),))
        for each in (key, response)
    )
    assert conll_f1([key], [response]) == 100


def test_the_bootstrap_tells_a_steady_gain_from_a_lucky_one():
    right, wrong = document([0, 1, 2]), document([0, 1], [2, 3])
    keys = [right] * 20

    def compare(wins, losses):
        first = score(keys, [wrong] * losses + [right] * (20 - losses))
        return paired_bootstrap(first, score(keys, [right] * (20 - wins) + [wrong] * wins), samples=500)

    steady, lucky = compare(12, 0), compare(3, 2)
    assert 0 < steady.low < steady.difference < steady.high
    assert steady.p_value < 0.01
    assert lucky.low < 0 < lucky.difference
    assert lucky.p_value > 0.3
    assert compare(0, 0).p_value == 1
    assert compare(3, 2) == lucky
