"""Splitting a document for retrieval into chunks that stand alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from antecede.document import Document, Span
from antecede.errors import InputError
from antecede.rewriting.edits import Change, Edit, apply_changes
from antecede.rewriting.referents import MIN_CONFIDENCE, Referents
from antecede.rewriting.replacements import annotate, lengthen_name, replace_pronoun, says_name
from antecede.rewriting.rewriter import sentences_of

CHUNK_SIZE = 1000


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str
    start: int  # in the document's text
    end: int
    entities: tuple[str, ...]  # the names of those that it mentions
    edits: tuple[Edit, ...]  # new_start and new_end count from the start of the chunk


def chunk(
    document: Document, size: int = CHUNK_SIZE, *, min_confidence: float = MIN_CONFIDENCE
) -> list[Chunk]:
    """Whole sentences, up to `size` characters with the names put in. A longer sentence is cut at spaces."""
    if size < 1:
        raise InputError("the size of a chunk must be at least 1")
    referents = Referents(document, min_confidence)
    chunks = []
    draft: _Draft | None = None
    for piece in _pieces(document, size):
        if draft is None or not draft.extend(piece):
            if draft:
                chunks.append(draft.finish())
            draft = _Draft(referents, piece, size)
    return [*chunks, draft.finish()] if draft else []


def _pieces(document: Document, size: int) -> Iterator[Span]:
    # Less than the size, to leave room for a name.
    most = max(1, size * 4 // 5)
    part = re.compile(rf"\S.{{0,{most - 1}}}(?<=\S)(?!\S)|\S{{1,{size}}}", re.DOTALL)
    for sentence in sentences_of(document):
        if sentence.end - sentence.start <= size:
            yield sentence
        else:
            yield from (Span(*found.span()) for found in part.finditer(document.text, *sentence))


class _Draft:
    def __init__(self, referents: Referents, first: Span, size: int) -> None:
        self._referents = referents
        self._size = size
        self._span = first
        self._changes: list[Change] = []
        self._named: set[int] = set()
        self._growth = 0
        for entity, changes in self._spellings(first).items():
            if self._fits(first.end, changes):
                self._take(entity, changes)

    def extend(self, piece: Span) -> bool:
        if not self._fits(piece.end, []):
            return False
        spellings = self._spellings(piece)
        if not self._fits(piece.end, [change for changes in spellings.values() for change in changes]):
            return False
        self._span = Span(self._span.start, piece.end)
        for entity, changes in spellings.items():
            self._take(entity, changes)
        return True

    def finish(self) -> Chunk:
        referents = self._referents
        rewritten = apply_changes(referents.text, self._changes, self._span)
        names = dict.fromkeys(
            referent.entity.name or referent.phrase
            for mention, referent in referents.within(*self._span)
            if referent.confidence(mention) >= referents.min_confidence
        )
        return Chunk(rewritten.text, *self._span, tuple(names), rewritten.edits)

    def _fits(self, end: int, changes: list[Change]) -> bool:
        return end - self._span.start + self._growth + _most_growth(changes) <= self._size

    def _take(self, entity: int, changes: list[Change]) -> None:
        self._named.add(entity)
        self._changes += changes
        self._growth += _most_growth(changes)

    def _spellings(self, piece: Span) -> dict[int, list[Change]]:
        """For each entity that the piece is the first to name, the changes that do so."""
        referents = self._referents
        found: dict[int, list[Change]] = {}
        for mention, referent in referents.within(*piece):
            if referent.index in self._named or referent.index in found:
                continue
            if says_name(mention, referent):
                found[referent.index] = []
                continue
            spell = replace_pronoun if mention.kind == "pronoun" else lengthen_name
            changes = spell(referents, mention, referent) or annotate(referents, mention, referent)
            if changes and all(piece.start <= change.start and change.end <= piece.end for change in changes):
                found[referent.index] = changes
        return found


def _most_growth(changes: list[Change]) -> int:
    """A change that shortens the text may yet give way to another."""
    return sum(max(0, change.growth) for change in changes)
