"""How sure it is that a mention refers to what its entity's name names."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush

from antecede.document import Link, Span

# A link is calibrated against exact spans, and links share their doubts, so their plain product is too low.
_EARLIER_LINKS_POWER = 0.4


class LinkGraph:
    def __init__(self, links: Iterable[Link]) -> None:
        self._neighbours: defaultdict[Span, list[tuple[Span, float]]] = defaultdict(list)
        for link in links:
            self._neighbours[link.anaphor].append((link.antecedent, link.confidence))
            self._neighbours[link.antecedent].append((link.anaphor, link.confidence))

    def confidences(self, anchors: Iterable[Span]) -> dict[Span, float]:
        """For each mention that links reach, from the links on its best path to an anchor."""
        found: dict[Span, float] = {}
        queue = sorted((-1.0, 1.0, anchor) for anchor in anchors)
        while queue:
            negated, sureness, span = heappop(queue)
            if span not in found:
                found[span] = sureness
                for neighbour, confidence in self._neighbours.get(span, ()):
                    if neighbour not in found:
                        damped = confidence * (-negated) ** _EARLIER_LINKS_POWER
                        heappush(queue, (negated * confidence, damped, neighbour))
        return found
