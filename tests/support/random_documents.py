"""Hypothesis strategies for documents with entities."""

from dataclasses import replace

from hypothesis import strategies as st

from antecede.formats import document_from_words
from antecede.formats.layout import group_entities, mention_of

AWKWARD_WORDS = [
    "Ada",
    "she",
    "(",
    ")",
    "#",
    "<b>",
    "&amp;",
    '"',
    "é",
    "😀",
    "_",
    "-",
    "*",
    "a|b",
    "1)",
    ".",
    "'s",
    "\\",
]


def crosses(one, other):
    return one[0] < other[0] <= one[1] < other[1] or other[0] < one[0] <= other[1] < one[1]


@st.composite
def annotated(draw, document, crossing=False):
    """The document with other entities, whose mentions lie on the words of one sentence each."""
    spans = {}
    for _ in range(draw(st.integers(0, 8))):
        sentence = draw(st.sampled_from(document.sentences))
        words = [i for i, token in enumerate(document.tokens) if sentence.start <= token.start < sentence.end]
        span = tuple(sorted(draw(st.sampled_from(words)) for _ in range(2)))
        entity = draw(st.integers(0, 3))
        if not any(crosses(span, other) and (not crossing or entity == its) for other, its in spans.items()):
            spans[span] = entity
    return replace(
        document, entities=group_entities((e, mention_of(document, *span)) for span, e in spans.items())
    )


@st.composite
def documents(draw, crossing=False):
    words = st.lists(st.sampled_from(AWKWARD_WORDS), min_size=1, max_size=6)
    return draw(annotated(document_from_words(draw(st.lists(words, min_size=1, max_size=3))), crossing))


def chains(document):
    """The entities in a form that spacing can't change: spans that count the other characters only."""
    before = [0]
    for character in document.text:
        before.append(before[-1] + (not character.isspace()))
    return sorted(
        sorted((before[m.start], before[m.end]) for m in entity.mentions) for entity in document.entities
    )
