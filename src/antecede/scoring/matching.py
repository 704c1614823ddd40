"""Which mention of the response stands for which mention of the key."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from antecede.document import Document, Mention, Span
from antecede.errors import InputError
from antecede.formats.writing import Grid
from antecede.scoring.assignment import Pair, best_pairing

Match = Literal["exact", "head", "partial", "min"]
# Of equally good matches the earlier wins, as in the CorefUD scorer.
_TIE_BREAK = 1e-7


@dataclass(frozen=True, slots=True)
class Settings:
    match: Match = "exact"
    singletons: bool = False
    # CoNLL's BLANC leaves out a kind of link that the key lacks; CorefUD's, one that both sides lack.
    blanc: Literal["conll", "corefud"] = "conll"

    def __post_init__(self) -> None:
        if self.match not in get_args(Match):
            raise InputError(f"unknown match {self.match!r}; choose from {', '.join(get_args(Match))}")

    def __str__(self) -> str:
        blanc = ", CorefUD's BLANC" if self.blanc == "corefud" else ""
        return f"{self.match} match, {'with' if self.singletons else 'without'} singletons{blanc}"


@dataclass(frozen=True, slots=True)
class Matched:
    """Each side's entities. A response mention has the number of the key mention that it matches."""

    key: list[dict[int, Mention]]
    response: list[dict[int, Mention]]
    settings: Settings

    def key_entity_of(self) -> dict[int, int]:
        return {number: index for index, entity in enumerate(self.key) for number in entity}

    def response_entity_of(self) -> dict[int, int]:
        return {number: index for index, entity in enumerate(self.response) for number in entity}

    def response_numbers(self) -> dict[Span, int]:
        return {mention.span: number for entity in self.response for number, mention in entity.items()}


def _extent(mention: Mention) -> Hashable:
    return mention.start, mention.end, mention.pieces


def _entities(document: Document, singletons: bool) -> tuple[list[Mention], list[range]]:
    """A mention that is listed twice counts once, in its first entity."""
    mentions: dict[Hashable, Mention] = {}
    entities = []
    for entity in document.entities:
        own = {_extent(mention): mention for mention in entity.mentions}
        if singletons or len(own) > 1:
            before = len(mentions)
            for extent, mention in own.items():
                mentions.setdefault(extent, mention)
            entities.append(range(before, len(mentions)))
    return list(mentions.values()), entities


def _has_own_heads(document: Document) -> bool:
    origin = document.origin
    return origin is not None and origin.format == "conllu" and origin.entities == document.entities


class _Words:
    """One side's mentions as sets of the key's words."""

    def __init__(self, grid: Grid, mentions: list[Mention], own_heads: bool) -> None:
        self._grid, self._own_heads, self.mentions = grid, own_heads, mentions
        self.words = [grid.words_of(mention) for mention in mentions]

    def head(self, index: int) -> frozenset[int]:
        if self._own_heads and (head := self.mentions[index].head):
            return frozenset(self._grid.words_in(head))
        return frozenset([self._grid.head_of(self.words[index])] if self.words[index] else [])

    def minimum(self, index: int, whole_by_default: bool) -> frozenset[int]:
        if minimum := self.mentions[index].minimum:
            return frozenset(self._grid.words_in(minimum)).intersection(self.words[index])
        return frozenset(self.words[index]) if whole_by_default else self.head(index)


def _same_head(key: _Words, response: _Words, keys: Iterable[int], others: Iterable[int]) -> Iterator[Pair]:
    by_head: dict[frozenset[int], list[int]] = {}
    for other in others:
        by_head.setdefault(response.head(other), []).append(other)
    return (
        (index, other) for index in keys if key.words[index] for other in by_head.get(key.head(index), ())
    )


def _within(
    key: _Words, response: _Words, needed: dict[int, frozenset[int]], others: Iterable[int]
) -> Iterator[Pair]:
    by_first_word: dict[int, list[int]] = {}
    for other in others:
        if response.words[other]:
            by_first_word.setdefault(response.words[other][0], []).append(other)
    for index, minimum in needed.items():
        allowed = set(key.words[index])
        for word in key.words[index]:
            for other in by_first_word.get(word, ()):
                if minimum <= set(response.words[other]) <= allowed:
                    yield index, other


def _closest(key: _Words, response: _Words, pairs: Iterable[Pair]) -> list[Pair]:
    """The choice that covers the most of the key's mentions."""
    weights = {}
    rivals: dict[Pair, int] = {}
    for index, other in sorted(
        pairs, key=lambda pair: (key.mentions[pair[0]].span, response.mentions[pair[1]].span)
    ):
        earlier = 0
        for node in enumerate((index, other)):
            rivals[node] = rivals.get(node, -1) + 1
            earlier += rivals[node]
        shared = len(set(key.words[index]).intersection(response.words[other]))
        weights[index, other] = shared / len(key.words[index]) * (1 - _TIE_BREAK * earlier)
    return best_pairing(weights)


def _loosen(
    documents: tuple[Document, Document],
    mentions: tuple[list[Mention], list[Mention]],
    exact: dict[int, int],
    match: Match,
) -> dict[int, int]:
    """Add the inexact matches to a map from response mentions to key mentions."""
    grid = Grid(documents[0])
    # Heads from different sources follow different conventions, so then both sides get the same treatment.
    own_heads = match != "head" or all(map(_has_own_heads, documents))
    key, response = (_Words(grid, side, own_heads) for side in mentions)
    if match == "head" and own_heads:
        exact = {other: index for other, index in exact.items() if key.head(index) == response.head(other)}
    keys = sorted(set(range(len(key.mentions))) - set(exact.values()))
    others = [other for other in range(len(response.mentions)) if other not in exact]
    if match == "head":
        pairs = _same_head(key, response, keys, others)
    else:
        from_muc = documents[0].origin is not None and documents[0].origin.format == "muc"
        needed = {
            index: key.minimum(index, from_muc) if match == "min" else key.head(index) for index in keys
        }
        pairs = _within(key, response, needed, others)
    return exact | {other: index for index, other in _closest(key, response, pairs)}


def match_mentions(key: Document, response: Document, settings: Settings) -> Matched:
    """The two documents must have one text."""
    wanted, key_entities = _entities(key, settings.singletons)
    found, response_entities = _entities(response, settings.singletons)
    index_of = {_extent(mention): index for index, mention in enumerate(wanted)}
    matches = {
        other: index_of[extent] for other, extent in enumerate(map(_extent, found)) if extent in index_of
    }
    if settings.match != "exact":
        matches = _loosen((key, response), (wanted, found), matches, settings.match)

    matched = set(matches.values())
    keys = []
    for entity in key_entities:
        kept = {index: wanted[index] for index in entity if index in matched or not wanted[index].optional}
        if len(kept) > 1 or (kept and (settings.singletons or len(kept) == len(entity))):
            keys.append(kept)
    responses = [
        {matches.get(other, len(wanted) + other): found[other] for other in entity}
        for entity in response_entities
        if entity
    ]
    return Matched(keys, responses, settings)
