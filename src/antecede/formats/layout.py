"""From the words and word ranges of a token-based file to a text with offsets."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby

from antecede.document import Document, Entity, Mention, Span, Token, Tree, Turn
from antecede.errors import InputError

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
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


def escape(form: str) -> str:
    """A word or label as it can stand in a bracketed tree."""
    return "_".join(form.replace("(", "-LRB-").replace(")", "-RRB-").split()) or "_"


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
            if word.speaker and word.speaker != previous.speaker and gap in (None, " "):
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


def document_from_words(
    sentences: Sequence[Sequence[str]], speakers: Sequence[Sequence[str | None]] | None = None
) -> Document:
    """A document from a caller's own tokens, and optionally the speaker of each."""
    if any(
        isinstance(each, str) or not all(isinstance(word, str) and word for word in each)
        for each in sentences
    ):
        raise InputError("each sentence should be a list of words that are not empty")
    words = [Word(form) for sentence in sentences for form in sentence]
    if speakers:
        if list(map(len, speakers)) != list(map(len, sentences)):
            raise InputError("there should be one speaker for each word")
        for word, speaker in zip(words, chain.from_iterable(speakers), strict=True):
            word.speaker = speaker
    return lay_out(words, accumulate(map(len, sentences)))


def mention_of(document: Document, first: int, last: int) -> Mention:
    start, end = document.tokens[first].start, document.tokens[last].end
    return Mention(start, end, document.text[start:end])


def syntactic_head(words: Sequence[Word] | Sequence[Token], mention: Sequence[int]) -> int | None:
    """The first word that is governed from outside the mention, and is not punctuation if that can be."""
    inside = set(mention)
    tops = [index for index in mention if words[index].relation and words[index].governor not in inside]
    return min(tops, key=lambda index: words[index].relation == "punct", default=None)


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
    return tuple(Entity(tuple(each.values()), None, types.get(label)) for label, each in chains.items())
