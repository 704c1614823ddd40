"""How sure it is that a mention refers to what its entity's name names."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush

from antecede.document import Link, Span


class LinkGraph:
    def __init__(self, links: Iterable[Link]) -> None:
        self._neighbours: defaultdict[Span, list[tuple[Span, float]]] = defaultdict(list)
        for link in links:
            self._neighbours[link.anaphor].append((link.antecedent, link.confidence))
            self._neighbours[link.antecedent].append((link.anaphor, link.confidence))

    def confidences(self, anchors: Iterable[Span]) -> dict[Span, float]:
        """For each mention that links reach, the product of the confidences on its best path to an anchor."""
        found: dict[Span, float] = {}
        queue = sorted((-1.0, anchor) for anchor in anchors)
        while queue:
            negated, span = heappop(queue)
            if span not in found:
                found[span] = -negated
                for neighbour, confidence in self._neighbours.get(span, ()):
                    if neighbour not in found:
                        heappush(queue, (negated * confidence, neighbour))
        return found
