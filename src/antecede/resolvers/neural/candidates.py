"""The second stage: the likeliest antecedents of each mention, from a bounded pool."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from antecede.network.attributes import Column
from antecede.network.passage import Array
from antecede.network.runtime import Network
from antecede.resolvers.neural.mentions import DESCRIPTION, NAME, Mentions

_BLOCK = 256  # anaphors scored at once
_RECENT = 256  # mentions before the block that are always in the pool
_REMEMBERED_NAMES = 48
_DESCRIPTION_REACH = 1024  # "the door" a chapter ago is another door
_CANDIDATES = 16
_FAINTEST = 0.005


class Choices(NamedTuple):
    mention: int
    none: float  # the probability that it refers to nothing earlier
    antecedents: list[tuple[int, float]]


class _Memory:
    """The last mention of each name and noun that has left the recent window."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._names: dict[int, int] = {}  # in the order of their last use
        self._nouns: dict[int, int] = {}
        self._end = 0

    def recall(self, recent: int, block: slice) -> list[int]:
        """Mentions before `recent`: those that share a word with the block, and the latest names."""
        if not recent:
            return []
        attributes = self._mentions.attributes
        for number in range(self._end, recent):
            kind, key = self._mentions.kinds[number], int(attributes[number, Column.HEAD_KEY])
            if kind == NAME:
                self._names.pop(key, None)
                self._names[int(attributes[number, Column.INITIALS_KEY])] = self._names[key] = number
            elif kind == DESCRIPTION:
                self._nouns[key] = number
        self._end = recent
        keys = set(attributes[block][:, (Column.HEAD_KEY, Column.ACRONYM_KEY)].ravel().tolist()) - {0}
        names = [self._names[key] for key in keys if key in self._names]
        nouns = [
            self._nouns[key]
            for key in keys
            if self._nouns.get(key, -1) >= max(0, recent - _DESCRIPTION_REACH)
        ]
        return sorted({*names, *nouns, *islice(reversed(self._names.values()), _REMEMBERED_NAMES)})


def rank_antecedents(network: Network, mentions: Mentions) -> Iterator[Choices]:
    """The choices of every mention, in order."""
    memory = _Memory(mentions)
    for start in range(0, len(mentions), _BLOCK):
        end, recent = min(start + _BLOCK, len(mentions)), max(0, start - _RECENT)
        pool = np.array([*memory.recall(recent, slice(start, end)), *range(recent, end)])
        kept, scores = network.linker(
            vectors=mentions.vectors[pool],
            attributes=mentions.attributes[pool],
            anaphors=np.arange(len(pool) - (end - start), len(pool)),
            candidates=np.array(min(_CANDIDATES, len(pool))),
        )
        yield from _choices(start, pool[kept], scores)


def _choices(start: int, antecedents: Array, scores: Array) -> list[Choices]:
    odds = np.exp(np.minimum(scores, 60))
    none = 1 / (1 + odds.sum(1))
    probabilities = odds * none[:, None]
    choices = [Choices(number, each, []) for number, each in enumerate(none.tolist(), start)]
    likely = probabilities > _FAINTEST
    pairs = zip(antecedents[likely].tolist(), probabilities[likely].tolist(), strict=True)
    for row, pair in zip(likely.nonzero()[0].tolist(), pairs, strict=True):
        choices[row].antecedents.append(pair)
    return choices
