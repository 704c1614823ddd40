"""GAP and WinoBias: sets that ask only whom one pronoun refers to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from antecede.document import Document, Span
from antecede.english.pronouns import PRONOUNS
from antecede.formats import GapRow
from antecede.scoring import conll_f1
from antecede.scoring.metrics import Counts

# The rest of a name, the possessive ending, and the start of the thing possessed.
_POSSESSES = re.compile(r"(?: [A-Z][\w.-]*)*\s?['’]s?\s+\S")


@dataclass(frozen=True, slots=True)
class GapScores:
    """In percent. The bias is feminine F1 over masculine F1, or None where the latter is 0."""

    rows: int
    recall: float
    precision: float
    f1: float
    masculine_f1: float
    feminine_f1: float
    bias: float | None


@dataclass(frozen=True, slots=True)
class WinoBiasScores:
    sentences: int
    accuracy: float
    conll: float


def _chain(response: Document, pronoun: Span) -> list[Span]:
    chains = ([mention.span for mention in entity.mentions] for entity in response.entities)
    return next((chain for chain in chains if pronoun in chain), [])


def stands_for(mention: Span, name: Span, text: str) -> bool:
    """A mention inside the name does, and so does one around it, unless it is like "A's mother"."""
    if name.start <= mention.start and mention.end <= name.end:
        return True
    around = mention.start <= name.start and name.end <= mention.end
    return around and not _POSSESSES.match(text, name.end, mention.end)


def score_gap(rows: Iterable[GapRow], responses: Iterable[Document]) -> GapScores:
    """Pools the two answers of every row (Webster et al., 2018)."""
    counts = {"masculine": Counts(), "feminine": Counts()}
    total, size = Counts(), 0
    for row, response in zip(rows, responses, strict=True):
        size += 1
        chain = _chain(response, row.pronoun)
        pronoun = PRONOUNS.get(row.text[row.pronoun.start : row.pronoun.end].lower())
        for name, wanted in zip(row.names, row.answers, strict=True):
            given = any(stands_for(mention, name, row.text) for mention in chain)
            outcome = Counts(wanted and given, wanted, wanted and given, given)
            total += outcome
            if pronoun and pronoun.gender in counts:
                counts[pronoun.gender] += outcome
    masculine, feminine = counts["masculine"].f1, counts["feminine"].f1
    percents = (100 * value for value in (total.recall, total.precision, total.f1, masculine, feminine))
    recall, precision, f1, masculine, feminine = percents
    return GapScores(
        size, recall, precision, f1, masculine, feminine, feminine / masculine if masculine else None
    )


def _is_right(key: Document, response: Document) -> bool:
    def is_pronoun(span: Span) -> bool:
        return key.text[span.start : span.end].lower() in PRONOUNS

    person, pronoun, *_ = sorted((mention.span for mention in key.entities[0].mentions), key=is_pronoun)
    named = [span for span in _chain(response, pronoun) if not is_pronoun(span)]
    return bool(named) and all(stands_for(span, person, key.text) for span in named)


def score_winobias(keys: Iterable[Document], responses: Iterable[Document]) -> WinoBiasScores:
    """A sentence is right if its first marked pronoun is chained to the marked person and to no one else."""
    keys, responses = list(keys), list(responses)
    right = sum(_is_right(*pair) for pair in zip(keys, responses, strict=True))
    return WinoBiasScores(len(keys), 100 * right / max(len(keys), 1), conll_f1(keys, responses))
