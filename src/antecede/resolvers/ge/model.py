"""The counts behind Ge's factors, and the probabilities estimated from them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from antecede.errors import InputError
from antecede.resolvers.classic.phrases import Phrase
from antecede.syntax.head_rules import NOUN_TAGS
from antecede.syntax.parse import Parse

CANDIDATES = 15
BUCKETS = ("male", "female", "inanimate", "unknown plural", "unknown singular")
UNSEEN = 0.2  # the report's epsilon

FACTORS = tuple("distance gender governor count unlabelled lexicon learn second-look we".split())
PUBLISHED = ("distance", "gender")

_BUCKET_OF = {"he": 0, "she": 1, "it": 2, "they": 3, "we": 3}
_DUNNING_SMOOTHING = 0.1


def bucket_of(pronoun: Phrase) -> int:
    return _BUCKET_OF.get(pronoun.form, 4)


def telling_words(parse: Parse, phrase: Phrase) -> list[str]:
    """The nouns that Dunning's test chooses among. A pronoun is its own word."""
    return [parse.lower[word] for word in phrase.base if parse.tags[word] in NOUN_TAGS] or [phrase.word]


def dunning(both: float, only_pronoun: float, only_word: float, neither: float) -> float:
    """The log of the likelihood ratio for a two-by-two table: half of the G statistic."""

    def entropy(*cells: float) -> float:
        return sum(cell * math.log(cell) for cell in cells if cell > 0)

    return (
        entropy(both, only_pronoun, only_word, neither, both + only_pronoun + only_word + neither)
        - entropy(both + only_pronoun, only_word + neither)
        - entropy(both + only_word, only_pronoun + neither)
    )


class WordCounts:
    """How often each word was in the antecedent of each bucket of pronouns."""

    def __init__(self, counts: Mapping[str, Sequence[int]], *, smoothed_test: bool = False) -> None:
        self.counts = counts
        self._totals = [sum(row[bucket] for row in counts.values()) for bucket in range(len(BUCKETS))]
        self._smoothed_test = smoothed_test

    def choose(self, words: Sequence[str], bucket: int) -> str:
        """The word most strongly tied to the bucket, or against it. The head breaks a tie."""
        return (
            words[0] if len(words) == 1 else max(reversed(words), key=lambda word: self._test(word, bucket))
        )

    def probability(self, word: str, bucket: int) -> float:
        """P(bucket | word), as in section 1.3 of the report."""
        row = self.counts.get(word)
        return (1 - UNSEEN) * row[bucket] / sum(row) if row and row[bucket] else UNSEEN

    def lift(self, word: str, bucket: int) -> float:
        """P(bucket | word) over P(bucket), drawn towards 1 for a rare word."""
        row = self.counts.get(word)
        if not row or not self._totals[bucket]:
            return 1.0
        return (row[bucket] * sum(self._totals) / self._totals[bucket] + 4) / (sum(row) + 4)

    def _test(self, word: str, bucket: int) -> float:
        row = self.counts.get(word)
        if not row:
            return 0.0
        pairs, both = sum(self._totals), row[bucket]
        cells: list[float] = [both, self._totals[bucket] - both, sum(row) - both]
        cells.append(pairs - sum(cells))
        if self._smoothed_test:
            cells = [_DUNNING_SMOOTHING + (1 - _DUNNING_SMOOTHING) * cell / pairs for cell in cells]
        return dunning(*cells)


def situation(pronoun: Phrase, candidate: Phrase, mentions: int) -> dict[str, str]:
    """The keys under which a candidate's mention count and its agreement are looked up."""
    bucket = bucket_of(pronoun)
    if candidate.pronoun:
        agreement = candidate.form
    else:
        share = candidate.shares and candidate.shares[min(bucket, 3)] // 2
        agreement = f"{candidate.gender} {share} {'plural' if candidate.plural else 'singular'}"
    late = min(pronoun.sentence.bit_length() // 2, 3)
    return {
        "count": f"{min(mentions.bit_length(), 5)} {late}",
        "lexicon": f"{agreement} for {BUCKETS[bucket]}",
    }


def governor_of(parse: Parse, phrase: Phrase) -> str:
    return f"{phrase.role} of {'' if phrase.governor is None else parse.lower[phrase.governor]}"


@dataclass
class GeModel:
    distances: Sequence[float]  # P(Hobbs distance), from 1
    genders: Mapping[str, Sequence[int]]
    unlabelled: Mapping[str, Sequence[int]]
    governors: Mapping[str, Mapping[str, int]]  # the heads seen in each place; "" has them all
    lifts: Mapping[str, Mapping[str, float]]  # P(antecedent | situation) over P(antecedent)
    factors: Sequence[str] = FACTORS

    def __post_init__(self) -> None:
        if len(self.distances) != CANDIDATES or set(self.lifts) != {"count", "lexicon"}:
            raise ValueError("a table has the wrong shape")
        self.gender_counts = WordCounts(self.genders)
        self.unlabelled_counts = WordCounts(self.unlabelled)
        self._sightings = {place: sum(heads.values()) for place, heads in self.governors.items()}

    def tables(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def governor_lift(self, place: str, word: str) -> float:
        """P(word | governor and phrase types) over P(word), drawn towards 1 for a rare governor."""
        overall = self.governors.get("", {}).get(word)
        if not overall or place not in self.governors:
            return 1.0
        expected = overall / self._sightings[""] * self._sightings[place]
        return (self.governors[place].get(word, 0) + 2) / (expected + 2)


def checked_factors(factors: Iterable[str]) -> frozenset[str]:
    chosen = frozenset(factors)
    if unknown := sorted(chosen - set(FACTORS)):
        raise InputError(f"ge has no factor {unknown[0]!r}: choose from {', '.join(FACTORS)}")
    return chosen
