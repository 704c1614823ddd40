"""The coreference metrics."""

from collections.abc import Iterable

from antecede.document import Document
from antecede.scoring.metrics import CONLL_METRICS, METRICS, Counts, Overlaps


def conll_f1(keys: Iterable[Document], responses: Iterable[Document]) -> float:
    """In percent, on exact spans, without singletons. The documents are taken in order."""
    totals = dict.fromkeys(CONLL_METRICS, Counts())
    for pair in zip(keys, responses, strict=True):
        table = Overlaps.between(
            *([[m.span for m in e.mentions] for e in each.entities if len(e.mentions) > 1] for each in pair)
        )
        for name in totals:
            totals[name] += METRICS[name](table)
    return 100 * sum(counts.f1 for counts in totals.values()) / 3
