"""What the writers share: placing mentions on words, and changing a file's text in place."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from antecede.document import Document, Mention, Origin, Span, Token, Tree
from antecede.errors import InputWarning
from antecede.formats.layout import syntactic_head
from antecede.formats.trees import walk


class Placed(NamedTuple):
    """A mention of the entity with this number, from 1, on the positions from first to last."""

    entity: int
    first: int
    last: int
    mention: Mention


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def origin_in(document: Document, format: str) -> Origin | None:
    """The document's origin, if it has this format and still describes the same text."""
    origin = document.origin
    return origin if origin and origin.format == format and origin.text == document.text else None


def one_line(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


def splice(content: str, edits: Iterable[Edit]) -> str:
    """Insertions at one place keep their order."""
    pieces = []
    position = 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [content[position:start], text]
        position = end
    return "".join([*pieces, content[position:]])


def _warn(document: Document, mention: Mention, problem: str) -> None:
    words = one_line(document.text[mention.start : min(mention.end, mention.start + 60)])
    source = None if document.id is None else str(document.id)
    warnings.warn(
        InputWarning(f"the mention {words!r} at offset {mention.start} {problem}", source), stacklevel=3
    )


def warn_dropped(document: Document, mention: Mention, cause: str) -> None:
    _warn(document, mention, f"{cause}; mention dropped")


def warn_if_discontinuous(document: Document, mention: Mention) -> None:
    if mention.pieces:
        _warn(document, mention, "has a gap, which this format can't express; written as one span")


def well_nested(document: Document, mentions: Iterable[Placed]) -> Iterator[Placed]:
    """The mentions from outer to inner, less those that cross an earlier one."""
    ends: list[int] = []
    for each in sorted(mentions, key=lambda each: (each.first, -each.last)):
        while ends and ends[-1] < each.first:
            ends.pop()
        if ends and ends[-1] < each.last:
            warn_dropped(document, each.mention, "crosses another, which this format can't express")
        else:
            ends.append(each.last)
            yield each


def _own_tokens(document: Document) -> tuple[Token, ...]:
    """Our words, cut wherever a mention starts or ends inside one."""
    from antecede.english.words import split_words

    mentions = (mention for entity in document.entities for mention in entity.mentions)
    edges = sorted({edge for each in mentions for span in each.pieces or [each.span] for edge in span})
    tokens = []
    for start, end in split_words(document.text):
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        tokens += [Token(*pair) for pair in pairwise([start, *inside, end])]
    return tuple(tokens)


class Grid:
    """A document as sentences of words, made here where it has none."""

    def __init__(self, document: Document, origin: Origin | None = None) -> None:
        self.document = document
        self.tokens = origin.tokens if origin else document.tokens or _own_tokens(document)
        self._starts = [token.start for token in self.tokens]
        self._ends = [token.end for token in self.tokens]

    def word(self, index: int) -> str:
        return self.document.text[self._starts[index] : self._ends[index]]

    def speaker(self, index: int) -> str | None:
        turns = self.document.speakers
        turn = bisect_right(turns, self._starts[index], key=lambda turn: turn.start) - 1
        return turns[turn].speaker if turn >= 0 and self._starts[index] < turns[turn].end else None

    def words_in(self, span: Span) -> range:
        """The words that the span touches."""
        return range(bisect_right(self._ends, span.start), bisect_left(self._starts, span.end))

    def runs_of(self, mention: Mention) -> list[range]:
        return [run for span in mention.pieces or [mention.span] if (run := self.words_in(span))]

    def words_of(self, mention: Mention) -> list[int]:
        return [word for run in self.runs_of(mention) for word in run]

    def head_of(self, words: list[int]) -> int:
        """By the dependency parse, or by rule where there is none."""
        from antecede.english.heads import guess_head

        head = syntactic_head(self.tokens, words)
        return words[guess_head([self.word(word) for word in words])] if head is None else head

    @property
    def trees(self) -> tuple[Tree, ...]:
        """The document's trees, if their leaves are these words."""
        leaves = [
            tree.start for tree, entering in walk(self.document.trees) if entering and not tree.children
        ]
        return self.document.trees if leaves == self._starts else ()

    @property
    def sentences(self) -> list[range]:
        spans = [Span(tree.start, tree.end) for tree in self.trees] or self.document.sentences
        inside: set[int] = set()
        if not spans:
            from antecede.english.sentences import split_sentences

            spans = split_sentences(self.document.text, list(map(Span, self._starts, self._ends)))
            for entity in self.document.entities:
                for mention in entity.mentions:
                    inside.update(self.words_in(mention.span)[1:])
        starts = {bisect_left(self._starts, span.start) for span in spans} - inside
        return [range(*pair) for pair in pairwise(sorted({0, *starts, len(self.tokens)}))]

    def placed(self, nested: bool = False, keep_pieces: bool = False) -> list[Placed]:
        """Each mention on its words. With `nested`, the mentions of one entity may not cross."""
        placed = []
        for number, entity in enumerate(self.document.entities, 1):
            whole = {}
            for mention in entity.mentions:
                if not (runs := self.runs_of(mention)):
                    warn_dropped(self.document, mention, "covers no word")
                    continue
                each = Placed(number, runs[0][0], runs[-1][-1], mention)
                if mention.pieces and keep_pieces:
                    placed.append(each)
                else:
                    warn_if_discontinuous(self.document, mention)
                    whole[each.first, each.last] = each
            placed += well_nested(self.document, whole.values()) if nested else whole.values()
        return placed
