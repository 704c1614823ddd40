"""Scores of documents and of whole corpora."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from antecede.document import Document
from antecede.formats import FORMAT_VERSION
from antecede.scoring.matching import Matched, Settings, match_mentions
from antecede.scoring.metrics import CONLL_METRICS, METRICS, Counts, Overlaps
from antecede.scoring.pairing import pair_documents

TITLES = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
}


class Figures(NamedTuple):
    """In percent."""

    recall: float
    precision: float
    f1: float


@dataclass(frozen=True, slots=True)
class Scores:
    """The counts of every metric. They add up over documents, as in the reference scorer."""

    counts: Mapping[str, Counts] = field(default_factory=lambda: dict.fromkeys(METRICS, Counts()))
    settings: Settings = field(default_factory=Settings)

    @classmethod
    def of(cls, matched: Matched) -> "Scores":
        table = Overlaps.between(matched.key, matched.response)
        return cls({name: metric(table) for name, metric in METRICS.items()}, matched.settings)

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            {name: counts + other.counts[name] for name, counts in self.counts.items()}, other.settings
        )

    def __getitem__(self, metric: str) -> Figures:
        if metric == "blanc":  # the mean of the halves that apply
            halves = [self.counts["blanc_links"], self.counts["blanc_non_links"]]
            either = self.settings.blanc == "corefud"
            parts = [half for half in halves if half.in_key or (either and half.in_response)] or halves
        else:
            parts = [self.counts[metric]]
        return Figures(*(100 * fmean(getattr(part, name) for part in parts) for name in Figures._fields))

    @property
    def conll(self) -> float:
        return fmean(self[metric].f1 for metric in CONLL_METRICS)

    def to_record(self) -> dict[str, Any]:
        return {"conll": self.conll} | {metric: self[metric]._asdict() for metric in TITLES}


@dataclass(frozen=True, slots=True)
class Report:
    settings: Settings
    documents: Sequence[tuple[str | int | None, Scores]]

    @property
    def total(self) -> Scores:
        return sum((scores for _, scores in self.documents), Scores())

    def to_record(self, per_document: bool = False) -> dict[str, Any]:
        record = {
            "settings": asdict(self.settings),
            "documents": len(self.documents),
        } | self.total.to_record()
        if per_document:
            record["per_document"] = [{"id": name} | scores.to_record() for name, scores in self.documents]
        return record | {"antecede_format": FORMAT_VERSION}


def score(
    keys: Iterable[Document], responses: Iterable[Document], settings: Settings | None = None
) -> Report:
    settings = settings or Settings()
    pairs = pair_documents(keys, responses)
    return Report(
        settings, [(key.id, Scores.of(match_mentions(key, other, settings))) for key, other in pairs]
    )


def conll_f1(keys: Iterable[Document], responses: Iterable[Document]) -> float:
    """In percent, on exact spans, without singletons."""
    return score(keys, responses).total.conll
