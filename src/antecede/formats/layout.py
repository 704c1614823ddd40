"""From the words and word ranges of a token-based file to a text with offsets."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from antecede.document import Document, Entity, Mention, Span, Token, Tree, Turn

BRACKET_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_BRACKETS = {escape: bracket for bracket, escape in BRACKET_ESCAPES.items()}
_ESCAPE = re.compile("|".join(_BRACKETS))
_LEANS_LEFT = re.compile(r"[.,;:!?)\]}%”]+|''|['’](?:s|d|m|ll|re|ve)|n['’]t", re.IGNORECASE)
_LEANS_RIGHT = frozenset(["(", "[", "{", "“", "$", "``"])


@dataclass(slots=True)
class Word:
    form: str
    tag: str | None = None
    speaker: str | None = None
    gap: str | None = None  # the white space that follows; None leaves it to the punctuation
    governor: int | None = None
    relation: str | None = None


def unescape(form: str) -> str:
    return _ESCAPE.sub(lambda match: _BRACKETS[match[0]], form) if "B-" in form else form


def lay_out(words: Sequence[Word], sentence_ends: Iterable[int], name: str | int | None = None) -> Document:
    """Join the words. A sentence ends before each index in `sentence_ends`."""
    pieces: list[str] = []
    tokens: list[Token] = []
    position = 0
    previous = None
    for word in words:
        if previous:
            gap = previous.gap
            if word.speaker != previous.speaker:
                gap = "\n\n"
            elif gap is None:
                gap = "" if previous.form in _LEANS_RIGHT or _LEANS_LEFT.fullmatch(word.form) else " "
            pieces.append(gap)
            position += len(gap)
        pieces.append(word.form)
        end = position + len(word.form)
        tokens.append(Token(position, end, word.tag, word.governor, word.relation))
        position, previous = end, word

    sentences = []
    first = 0
    for stop in sentence_ends:
        if stop > first:
            sentences.append(Span(tokens[first].start, tokens[stop - 1].end))
            first = stop
    turns = []
    for speaker, group in groupby(range(len(words)), lambda index: words[index].speaker):
        if speaker:
            said = list(group)
            turns.append(Turn(tokens[said[0]].start, tokens[said[-1]].end, speaker))
    return Document("".join(pieces), name, (), (), tuple(tokens), tuple(sentences), tuple(turns))


def mention_of(document: Document, first: int, last: int) -> Mention:
    start, end = document.tokens[first].start, document.tokens[last].end
    return Mention(start, end, document.text[start:end])


def reading_order(mention: Mention | Span | Tree) -> tuple[int, int]:
    return mention.start, -mention.end


def group_entities(
    labelled: Iterable[tuple[Hashable, Mention]], types: dict[Hashable, str] | None = None
) -> tuple[Entity, ...]:
    """One entity for each label, in the order of the text. A mention repeated in an entity counts once."""
    chains: dict[Hashable, dict[object, Mention]] = {}
    for label, mention in sorted(labelled, key=lambda pair: reading_order(pair[1])):
        chains.setdefault(label, {}).setdefault((mention.start, mention.end, mention.pieces), mention)
    types = types or {}
    return tuple(Entity(tuple(chain.values()), None, types.get(label)) for label, chain in chains.items())
