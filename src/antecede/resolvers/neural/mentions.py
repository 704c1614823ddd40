"""The first stage: the mentions of a passage, each with a vector."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from antecede.document import Span
from antecede.network.attributes import KINDS, mention_attributes
from antecede.network.lexicon import Forms
from antecede.network.passage import Array, Passage, assign_heads
from antecede.network.runtime import Network

PRONOUN, NAME, DESCRIPTION, OTHER = range(len(KINDS))
_MENTION_ODDS = -2.0


@dataclass(frozen=True, slots=True)
class Mentions:
    """Each array has one row for each mention, in the order of their heads, but for `word_odds`."""

    word_odds: Array  # the log odds that each word heads a mention
    heads: Array
    firsts: Array
    lasts: Array
    types: Array
    kinds: Array
    vectors: Array
    attributes: Array
    spans: Array  # [mentions, 2], in code points
    named_by: Array  # each mention's own number, or that of the name in apposition to it

    def __len__(self) -> int:
        return len(self.heads)


def find_mentions(
    network: Network, passage: Passage, forms: Forms, given: Sequence[Span], threads: int | None
) -> Mentions:
    """If spans are given, those are the mentions."""
    fixed = assign_heads(passage, given)
    threshold = np.full(len(passage), np.inf if given else _MENTION_ODDS, np.float32)
    threshold[list(fixed)] = -np.inf

    def find(words: slice, states: Array) -> list[Array]:
        found = network.finder(states=states, sentence=passage.sentence[words], threshold=threshold[words])
        if not given:
            found = _without_repeats(*found)
        for word_numbers in found[1:4]:
            word_numbers += words.start
        return found

    by_window = network.map_windows(passage, forms, find, threads)
    odds, heads, firsts, lasts, types, kinds, vectors = map(np.concatenate, zip(*by_window, strict=True))
    del by_window  # a second copy of every vector
    if fixed:
        indices, firsts, lasts = np.array([fixed[head] for head in heads.tolist()]).T
        spans = np.array(given)[indices]
    else:
        spans = np.array((passage.starts[firsts], passage.ends[lasts])).T
    kinds[kinds == PRONOUN] = OTHER
    kinds[forms.pronoun[heads] > 0] = PRONOUN
    attributes = mention_attributes(passage, forms, heads, firsts, lasts)
    return Mentions(
        odds, heads, firsts, lasts, types, kinds, vectors, attributes, spans, np.arange(len(heads))
    )


def _without_repeats(odds: Array, heads: Array, firsts: Array, lasts: Array, *others: Array) -> list[Array]:
    """Where two heads point at the same words, the likelier one stands for them."""
    rows = [heads, firsts, lasts, *others]
    spans = (firsts * len(odds) + lasts).tolist()
    if len(set(spans)) < len(spans):
        kept = sorted({spans[row]: row for row in odds[heads].argsort(kind="stable").tolist()}.values())
        rows = [column[kept] for column in rows]
    return [odds, *rows]
