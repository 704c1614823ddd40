"""Noun phrases and their place in the clause."""

from collections.abc import Iterator
from typing import NamedTuple

from antecede.document import Document, Span
from antecede.syntax.head_rules import CLAUSES, PUNCTUATION_TAGS
from antecede.syntax.parse import Node, Parse

_COPULAS = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m", "became"})
_PAIRS = ({"-LRB-", "-RRB-"}, {"``", "''"})


class Role(NamedTuple):
    name: str  # subject, object, predicate, oblique, possessor, modifier, conjunct, fragment or other
    governor: int | None  # the word that the phrase depends on


def base_noun_phrases(document: Document) -> list[Span]:
    """The smallest noun phrase around each nominal head, in a document that has trees."""
    parse = Parse(document)
    bases = (nodes[0] for nodes in noun_phrases(parse) if parse.tags[nodes[0].head] != "CC")
    return [parse.span(base.first, base.stop) for base in bases if base.children]


def noun_phrases(parse: Parse) -> Iterator[list[Node]]:
    """For each nominal head in turn, the noun phrases that it heads, smallest first.

    A possessive pronoun counts as a noun phrase.
    """
    for word, leaf in enumerate(parse.leaves):
        if leaf.parent and leaf.parent.head == word:
            nodes = [node for node in parse.projections(word) if node.label == "NP"]
            if nodes:
                yield nodes
                continue
        if leaf.label in ("PRP", "PRP$"):
            yield [leaf]


def without_edge_punctuation(parse: Parse, first: int, stop: int) -> tuple[int, int]:
    """Quotation marks and brackets stay where their partner is inside."""
    tags = parse.tags
    if tags[first] not in PUNCTUATION_TAGS and tags[stop - 1] not in PUNCTUATION_TAGS:
        return first, stop
    inside = set(tags[first:stop])
    loose = PUNCTUATION_TAGS.difference(*(pair for pair in _PAIRS if pair <= inside))
    while stop - first > 1 and tags[stop - 1] in loose:
        stop -= 1
    while stop - first > 1 and tags[first] in loose:
        first += 1
    return first, stop


def role_of(parse: Parse, node: Node) -> Role:
    parent = node.parent
    if parent is None:
        return Role("fragment", None)
    if node.label == "PRP$" or parse.tags[node.stop - 1] == "POS":
        return Role("possessor", parent.head)
    if parent.label == "FRAG" or parent.head == node.head:
        return Role("fragment", None)
    if parent.label in CLAUSES:
        before_verb = node.stop <= parent.head or parent.label == "SINV"
        return Role("subject" if before_verb else "other", parent.head)
    if parent.label == "VP":
        return Role("predicate" if parse.lower[parent.head] in _COPULAS else "object", parent.head)
    if parent.label == "PP":
        return Role("oblique", parent.head)
    if parse.tags[parent.head] == "CC":
        return Role("conjunct", parent.head)
    return Role("other" if node.children else "modifier", parent.head)
