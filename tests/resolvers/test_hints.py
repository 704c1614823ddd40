import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.document import Document, Link, Mention, Span, Token
from antecede.english.pronouns import PRONOUNS
from antecede.errors import InputError
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver
from antecede.resolvers.hints import Hint, HintedResolver, as_hints


class Scripted(Resolver):
    """Links each pair of phrases, anaphor first. A phrase's head is its last word."""

    def __init__(self, *pairs, confidence=0.8, **settings):
        super().__init__(**settings)
        self.pairs, self.confidence = pairs, confidence

    def decide(self, document):
        mentions = {}
        for phrase in (phrase for pair in self.pairs for phrase in pair):
            start, end = re.search(rf"\b{phrase}\b", document.text).span()
            kind = "pronoun" if phrase.lower() in PRONOUNS else "name"
            mentions[phrase] = Mention(start, end, phrase, kind, Span(end - len(phrase.split()[-1]), end))
        links = [Link(mentions[a].span, mentions[b].span, self.confidence) for a, b in self.pairs]
        return Decisions(list(mentions.values()), links)


def chains(text, hints, *pairs, **settings):
    entities = HintedResolver(Scripted(*pairs, **settings), hints).resolve(text).entities
    return {entity.name: [mention.text for mention in entity.mentions] for entity in entities}


def test_aliases_are_linked_and_named_as_the_caller_wishes():
    hints = [Hint("Project Kestrel", ["K2", "the tracker"], type="object")]
    text = "K2 shipped. The tracker is fast, and it sells."
    entity = HintedResolver(Scripted(("it", "The tracker")), hints).resolve(text).entities[0]
    assert (entity.name, entity.type) == ("Project Kestrel", "object")
    assert [mention.text for mention in entity.mentions] == ["K2", "The tracker", "it"]


def test_two_known_entities_never_merge():
    hints = [Hint("Mr. Lee"), Hint("Mrs. Lee")]
    text = "Mr. Lee met Mrs. Lee. Mr.\nLee bowed to MRS. LEE."
    assert chains(text, hints, ("Mrs. Lee", "Mr. Lee")) == {
        "Mr. Lee": ["Mr. Lee", "Mr.\nLee"],
        "Mrs. Lee": ["Mrs. Lee", "MRS. LEE"],
    }


def test_an_unfit_pronoun_moves_to_the_entity_that_it_fits_with_its_chain():
    hints = [Hint("Sam", pronouns="she/her"), Hint("Kim", pronouns="he")]
    found = chains("Kim met Sam. He lost his hat.", hints, ("He", "Sam"), ("his", "He"))
    assert found == {"Kim": ["Kim", "He", "his"]}


def test_a_missed_pronoun_is_linked_only_nearby_and_never_an_it():
    hints = [Hint("Robin", pronouns="they/them"), Hint("Acme", pronouns="it")]
    text = "Robin joined Acme. It rained, so they left." + " Time passed." * 40 + " They say so."
    assert chains(text, hints) == {"Robin": ["Robin", "they"]}


def test_a_pronoun_that_the_resolver_gave_to_someone_else_stays():
    found = chains("Eve met Ada. She smiled.", [Hint("Ada", pronouns="she")], ("She", "Eve"))
    assert found == {"Eve": ["Eve", "She"]}


def test_a_name_takes_the_resolvers_longer_mention():
    found = chains("Dr. Ada won. She and Ada's team met.", [Hint("Ada King", ["Ada"])], ("She", "Dr. Ada"))
    assert found == {"Ada King": ["Dr. Ada", "She", "Ada"]}


@pytest.mark.parametrize("text", ["Will will go.", "Will met Willow.", "Will met Will Smith."])
def test_lookalikes_are_not_the_known_entity(text):
    assert chains(text, [Hint("Will")]) == {}


def test_names_with_marks():
    assert chains("C++ and O’Neil: O'Neil likes C++.", [Hint("C++"), Hint("O'Neil")]) == {
        "C++": ["C++", "C++"],
        "O'Neil": ["O’Neil", "O'Neil"],
    }


def test_known_names_outlast_min_confidence():
    found = chains("Bo is Rob. He ran.", [Hint("Bo", ["Rob"])], ("He", "Bo"), min_confidence=0.95)
    assert found == {"Bo": ["Bo", "Rob"]}


def test_the_callers_tokens_and_mentions_are_kept_to():
    text = "Bo-Bo saw Bo."
    tokens = (Token(0, 5), Token(6, 9), Token(10, 12), Token(12, 13))
    assert chains(Document(text, tokens=tokens), [Hint("Bo")]) == {}
    assert chains(Document(text, mentions=(Mention(0, 2), Mention(10, 12))), [Hint("Bo")]) == {
        "Bo": ["Bo", "Bo"]
    }


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"name": "Ada", "alias": ["A"]}], "a hint has a name"),
        (["Ada"], "a hint has a name"),
        ([{"name": "Ada", "aliases": "Addie"}], "must be a list"),
        ([{"name": " "}], "not empty"),
        ([{"name": "Ada", "pronouns": "shee"}], "'shee'"),
        ([{"name": "Ada"}, {"name": "Adam", "aliases": ["Ada"]}], "both 'Ada' and 'Adam'"),
    ],
)
def test_bad_hints_are_refused(entries, cause):
    with pytest.raises(InputError, match=cause):
        as_hints(entries)


def test_a_hinted_resolver_can_be_pickled():
    resolver = pickle.loads(pickle.dumps(HintedResolver(Scripted(), [{"name": "Bo"}])))
    assert resolver.resolve("Bo is Bo.").entities[0].name == "Bo"


WORDS = ["Ann", "Annie", "Bob", "Cy", "she", "her", "he", "him"]


@given(st.permutations(WORDS), st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(WORDS))))
def test_hints_hold_whatever_the_resolver_links(order, pairs):
    hints = [Hint("Ann", ["Annie"], "she"), Hint("Bob", pronouns="he")]
    found = chains(", ".join(order), hints, *pairs)
    assert {"Ann", "Annie"} <= set(found["Ann"]) <= {"Ann", "Annie", "Cy", "she", "her"}
    assert set(found.get("Bob", ())) <= {"Bob", "Cy", "he", "him"}
