"""Mean reciprocal rank, and whether two systems differ in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from antecede.qa.index import Index
from antecede.qa.questions import Question
from antecede.qa.terms import WORD

_SHUFFLES = 10_000


@dataclass(frozen=True, slots=True)
class Comparison:
    """Mean reciprocal ranks in percent."""

    questions: int
    with_coref: float
    without_coref: float
    p_value: float


def normalised(text: str) -> str:
    """Lower-case words without articles, with a space on each side of each."""
    return f" {' '.join(word for word in WORD.findall(text.casefold()) if word not in ('a', 'an', 'the'))} "


def is_right(question: Question, answer: str) -> bool:
    words = normalised(answer)
    if any(expected in words for expected in map(normalised, question.answers) if not expected.isspace()):
        return True
    return any(pattern.search(" ".join(answer.split())) for pattern in question.patterns)


def reciprocal_rank(question: Question, answers: Iterable[str]) -> float:
    return next((1 / rank for rank, answer in enumerate(answers, 1) if is_right(question, answer)), 0.0)


def reciprocal_ranks(
    index: Index, questions: Iterable[Question], *, ranker: str = "default", coref: bool = True
) -> list[float]:
    """An answer is read both ways, so that "his (Tom's) aunt" holds "his aunt" as well as "Tom's aunt"."""
    ranks = []
    for question in questions:
        answers = index.ask(question.text, ranker=ranker, coref=coref)
        readings = ([each.text for each in answers], [each.original for each in answers])
        ranks.append(max(reciprocal_rank(question, texts) for texts in readings))
    return ranks


def paired_p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """A two-sided randomisation test, which swaps each question's two scores at random. It is seeded."""
    differences = np.subtract(first, second)
    differences = differences[differences != 0]
    random = np.random.default_rng(0)
    # Of the questions that differ by the same amount, only how many are swapped matters.
    amounts, counts = np.unique(np.abs(differences), return_counts=True)
    totals = (2 * random.binomial(counts, 0.5, (_SHUFFLES, len(counts))) - counts) @ amounts
    return (1 + int(np.count_nonzero(np.abs(totals) >= abs(differences.sum()) - 1e-9))) / (1 + _SHUFFLES)


def compare(index: Index, questions: Sequence[Question], ranker: str = "default") -> Comparison:
    chains, plain = (
        reciprocal_ranks(index, questions, ranker=ranker, coref=coref) for coref in (True, False)
    )
    means = (100 * sum(ranks) / len(ranks) for ranks in (chains, plain))
    return Comparison(len(questions), next(means), next(means), paired_p_value(chains, plain))
