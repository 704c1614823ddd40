"""The decoder on made-up probabilities, so that nothing here depends on trained weights."""

from collections import Counter

import numpy as np
import pytest

from antecede.document import Document
from antecede.network.attributes import mention_attributes
from antecede.network.files import SHIPPED
from antecede.network.passage import read_passage
from antecede.network.runtime import Network
from antecede.resolvers.neural.candidates import Choices
from antecede.resolvers.neural.decoding import Decoder
from antecede.resolvers.neural.identity import Identity, read_name
from antecede.resolvers.neural.mentions import NAME, PRONOUN, Mentions


@pytest.fixture(scope="module")
def decode():
    lexicon = Network(SHIPPED / "fast").lexicon

    def entities(text, antecedents, first_ends_at=None):
        """Each stretch of the text before a semicolon is a mention of a person."""
        passage = read_passage(Document(text))
        forms = lexicon.forms(passage.words)
        heads = np.flatnonzero(np.array(passage.words) == ";") - 1
        firsts = np.array([0, *(heads[:-1] + 2)])
        firsts[forms.pronoun[heads] > 0] = heads[forms.pronoun[heads] > 0]
        kinds = np.where(forms.pronoun[heads] > 0, PRONOUN, NAME)
        attributes = mention_attributes(passage, forms, heads, firsts, heads)
        spans = np.array((passage.starts[firsts], passage.ends[heads])).T
        spans[0, 1] = first_ends_at or spans[0, 1]
        mentions = Mentions(
            None, heads, firsts, heads, heads * 0, kinds, None, attributes, spans, np.arange(len(heads))
        )
        rows = [antecedents.get(number, {}) for number in range(len(heads))]
        choices = [
            Choices(number, 1 - sum(row.values()), list(row.items())) for number, row in enumerate(rows)
        ]
        decoder = Decoder(passage, mentions, choices)
        return [decoder.entity_of(number) for number in range(len(heads))]

    return entities


def test_an_entity_gathers_the_probability_of_all_its_mentions(decode):
    assert decode("Bo; he; Al; he;", {1: {0: 0.9}, 3: {0: 0.3, 1: 0.3, 2: 0.4}}) == [0, 0, 2, 0]


def test_he_and_she_never_merge(decode):
    assert decode("Kim; Sam; he; she;", {2: {1: 0.9}, 3: {1: 0.7, 0: 0.25}}) == [0, 1, 1, 0]


def test_they_is_not_one_of_two_people_unless_the_network_is_sure(decode):
    assert decode("Tom; Lucy; they;", {2: {0: 0.7}}) == [0, 1, 2]
    assert decode("Tom; Lucy; they;", {2: {0: 0.95}}) == [0, 1, 0]
    assert decode("Sam; they;", {1: {0: 0.7}}) == [0, 0]
    assert decode("Democrats; Lucy; they;", {2: {0: 0.7}}) == [0, 1, 0]


def test_a_husband_and_wife_stay_apart(decode):
    assert decode("Mr. Lee; Mrs. Lee; Mr. Lee;", {1: {0: 0.9}, 2: {1: 0.9}}) == [0, 1, 0]


def test_two_unlike_names_are_one_person_only_if_the_network_is_sure(decode):
    assert decode("Nora; Sam;", {1: {0: 0.8}}) == [0, 1]
    assert decode("Robert; Bob;", {1: {0: 0.99}}) == [0, 0]


def test_contrasting_modifiers_keep_things_apart(decode):
    assert decode("left door; right door; red door;", {1: {0: 0.9}, 2: {1: 0.9}}) == [0, 1, 1]


def test_a_title_with_a_given_name_is_the_one_person_of_that_name(decode):
    assert decode("Sir Ian de Lee; Sir Ian;", {}) == [0, 0]
    assert decode("Sir Ian Lee; Sir Ian Kay; Sir Ian;", {}) == [0, 1, 2]


def test_a_name_inside_its_namesake_does_not_split_it(decode):
    assert decode("Ann Lee; Ann Lee; Ann Lee;", {}, first_ends_at=16) == [0, 1, 0]


def test_a_name_is_remembered_at_any_distance(decode):
    assert decode("Zed; " + "it; " * 2000 + "Zed;", {})[-1] == 0


def test_each_speaker_has_their_own_i(decode):
    assert decode("Al: I;\nBo: I;\nAl: me;", {1: {0: 0.9}, 2: {1: 0.9}}) == [0, 1, 0]


@pytest.mark.parametrize(
    ("one", "other", "admitted"),
    [
        ("Ann Lee", "Eve Lee", False),
        ("Miss Lee", "Mrs. Lee", False),
        ("Ann", "Eve", False),
        ("Ann van der Berg", "Eve van der Berg", False),
        ("Mr. Lee", "Mr. Kay", False),
        ("Ann Lee", "A. Lee", True),
        ("Ann Lee", "Ann", True),
        ("Ann", "old Mrs. Lee", True),
    ],
)
def test_which_recurring_names_can_be_one_person(one, other, admitted):
    names = [read_name(name.split()) for name in (one, other)]
    assert Identity(names={names[0]}).admits(Identity(names={names[1]}), Counter(names * 10)) == admitted
