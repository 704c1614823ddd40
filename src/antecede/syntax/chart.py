"""The best tree of each sentence, from a score and a label for every span (CKY)."""

from collections.abc import Sequence

import numpy as np

from antecede.document import Tree
from antecede.network.passage import Array


def best_splits(gains: Array) -> Array:
    """For spans indexed [first word, length - 1], the length of the left part in the best binary tree.

    Many sentences share one chart, so that the loop over lengths runs once for all of them.
    Spans that cross a sentence's end get values that nothing reads.
    """
    words, longest = gains.shape
    by_first = gains.copy()
    by_last = np.zeros_like(gains)  # the same scores, indexed [last word, length - 1]
    by_last[:, 0] = gains[:, 0]
    splits = np.zeros(gains.shape, np.int64)
    for extra in range(1, min(longest, words)):
        totals = by_first[:-extra, :extra] + by_last[extra:, extra - 1 :: -1][:, :extra]
        splits[:-extra, extra] = totals.argmax(1) + 1
        by_first[:-extra, extra] += totals.max(1)
        by_last[extra:, extra] = by_first[:-extra, extra]
    return splits


def build_nodes(
    leaves: Sequence[Tree], labels: Sequence[Sequence[Sequence[str]]], splits: Array, first: int, length: int
) -> tuple[Tree, ...]:
    """The constituents that cover a span. `labels` has the unary chain of each span, outermost first."""
    nodes: tuple[Tree, ...] = (leaves[first],)
    if length > 1:
        left = int(splits[first, length - 1])
        nodes = build_nodes(leaves, labels, splits, first, left)
        nodes += build_nodes(leaves, labels, splits, first + left, length - left)
    for label in reversed(labels[first][length - 1]):
        nodes = (Tree(label, nodes[0].start, nodes[-1].end, nodes),)
    return nodes
