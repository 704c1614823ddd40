"""A corpus's scores, with the breakdowns and the errors behind them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from antecede.document import Document, Mention, Span
from antecede.evaluation.links import Calibration, calibration, judge_matched
from antecede.evaluation.pronouns import PronounOutcome, pronoun_outcomes
from antecede.formats.writing import one_line
from antecede.scoring import Report, Scores, Settings, pair_documents
from antecede.scoring.differences import Differences, Parts, differences
from antecede.scoring.matching import match_mentions

ERROR_TITLES = {
    "missed": "Missed mentions",
    "spurious": "Spurious mentions",
    "split": "Split entities",
    "merged": "Merged entities",
    "inside": "Pronouns whose antecedent lies inside the right one",
    "around": "Pronouns whose antecedent lies around the right one",
    "elsewhere": "Pronouns with another wrong antecedent",
    "none": "Pronouns left without an antecedent",
}
_DISTANCES = ("0", "1", "2", "3+")
_GENRE = re.compile(r"(?:GUM|GENTLE|AMALGUM)_([a-z]+)_|([^/]+)/")
_CONTEXT = 30


@dataclass(frozen=True, slots=True)
class Accuracy:
    total: int
    right: int
    percent: float


@dataclass(frozen=True, slots=True)
class Example:
    document: str | int | None
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Errors:
    count: int
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class Evaluation:
    report: Report
    genres: Mapping[str, Report]
    pronouns: Accuracy
    by_pronoun: Mapping[str, Accuracy]
    by_distance: Mapping[str, Accuracy]  # in sentences
    errors: Mapping[str, Errors]
    calibration: Calibration | None  # None if the response has no links

    def to_record(self, per_document: bool = False) -> dict[str, Any]:
        def records(table: Mapping[str, Any]) -> dict[str, Any]:
            return {name: asdict(value) for name, value in table.items()}

        breakdowns = {"by_pronoun": records(self.by_pronoun), "by_distance": records(self.by_distance)}
        return self.report.to_record(per_document) | {
            "genres": {
                name: {"documents": len(each.documents), "conll": each.total.conll}
                for name, each in self.genres.items()
            },
            "pronouns": asdict(self.pronouns) | breakdowns,
            "errors": records(self.errors),
            "calibration": self.calibration and asdict(self.calibration),
        }


def _accuracy(verdicts: list[bool]) -> Accuracy:
    return Accuracy(len(verdicts), sum(verdicts), 100 * sum(verdicts) / max(len(verdicts), 1))


def _by_genre(report: Report) -> dict[str, Report]:
    """GUM's ids name a genre, and so does the first folder of OntoNotes's."""
    groups: dict[str, list[tuple[str | int | None, Scores]]] = {}
    for name, scores in report.documents:
        if not (genre := _GENRE.match(str(name))):
            return {}
        groups.setdefault(genre[1] or genre[2], []).append((name, scores))
    return (
        {genre: Report(report.settings, groups[genre]) for genre in sorted(groups)} if len(groups) > 1 else {}
    )


def _examples(
    key: Document, found: Differences, outcomes: list[PronounOutcome]
) -> Iterator[tuple[str, Example]]:
    def words(span: Span | Mention) -> str:
        text = one_line(key.text[span.start : span.end])
        return f"[{text}]" if len(text) <= 60 else f"[{text[:35]} … {text[-20:]}]"

    def in_context(span: Span | Mention, note: str = "") -> Example:
        before, after = (
            key.text[max(0, span.start - _CONTEXT) : span.start],
            key.text[span.end : span.end + _CONTEXT],
        )
        return Example(key.id, span.start, span.end, one_line(f"…{before}{words(span)}{after}…{note}"))

    def divided(parts: Parts) -> Example:
        shown = ("{" + " ".join(list(dict.fromkeys(map(words, part)))[:3]) + "}" for part in parts[:3])
        return Example(key.id, *parts[1][0].span, " and ".join(shown))

    yield from (("missed", in_context(mention)) for mention, _ in found.missed)
    yield from (("spurious", in_context(mention)) for mention in found.spurious)
    yield from (("split", divided(parts)) for parts in found.split)
    yield from (("merged", divided(parts)) for parts in found.merged)
    for each in outcomes:
        if each.verdict != "right":
            chose = f" chose {words(each.chosen)}," if each.chosen else ""
            yield each.verdict, in_context(each.pronoun, f"{chose} should be {words(each.wanted)}")


def _spread(examples: list[Example], count: int) -> tuple[Example, ...]:
    """Examples from all over the corpus, not just from its first document."""
    count = min(count, len(examples))
    return tuple(examples[index * len(examples) // count] for index in range(count))


def evaluate(
    keys: Iterable[Document],
    responses: Iterable[Document],
    settings: Settings | None = None,
    examples: int = 3,
) -> Evaluation:
    settings = settings or Settings()
    scores = []
    pronouns: list[PronounOutcome] = []
    links: list[tuple[float, bool]] = []
    errors: dict[str, list[Example]] = {kind: [] for kind in ERROR_TITLES}
    for key, response in pair_documents(keys, responses):
        matched = match_mentions(key, response, settings)
        scores.append((key.id, Scores.of(matched)))
        outcomes = list(pronoun_outcomes(key, response, matched))
        pronouns += outcomes
        links += zip(
            (link.confidence for link in response.links), judge_matched(matched, response.links), strict=True
        )
        for kind, example in _examples(key, differences(matched), outcomes):
            errors[kind].append(example)

    report = Report(settings, scores)
    by_pronoun = {
        form: _accuracy([each.verdict == "right" for each in pronouns if each.form == form])
        for form, _ in Counter(each.form for each in pronouns).most_common()
    }
    by_distance = {
        name: _accuracy([each.verdict == "right" for each in pronouns if min(each.distance, 3) == distance])
        for distance, name in enumerate(_DISTANCES)
    }
    return Evaluation(
        report,
        _by_genre(report),
        _accuracy([each.verdict == "right" for each in pronouns]),
        by_pronoun,
        by_distance,
        {kind: Errors(len(found), _spread(found, examples)) for kind, found in errors.items()},
        calibration(links) if links else None,
    )
