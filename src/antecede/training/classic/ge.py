"""Counting Ge's tables, measuring a set of factors, and choosing the best set."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from antecede.document import Document
from antecede.errors import InputError
from antecede.resolvers.classic.genders import shipped_genders
from antecede.resolvers.classic.phrases import Phrase, is_pleonastic
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.ge.model import (
    BUCKETS,
    CANDIDATES,
    FACTORS,
    PUBLISHED,
    GeModel,
    bucket_of,
    governor_of,
    situation,
    telling_words,
)
from antecede.resolvers.ge.ranking import Ranking, first_candidates
from antecede.resolvers.ge.resolver import find_links
from antecede.training.classic.corpus import Key

USUAL_FACTORS = ("distance", "gender", "count", "lexicon")

_LIFT_PRIOR = 1.0  # antecedents' worth of belief that a key makes no difference
_FEWEST_SIGHTINGS = 2


class Case(NamedTuple):
    """A third-person pronoun whose entity has been mentioned before."""

    pronoun: Phrase
    previous: Phrase
    last_noun: Phrase | None
    candidates: list[Phrase]


class Labelled:
    """A document with its cases, ready for many runs."""

    def __init__(self, document: Document) -> None:
        self.reading = reading = Reading(document, shipped_genders(), modifiers=True)
        self.key = Key(reading)
        self.cases: dict[Phrase, Case] = {}
        self.antecedents: list[tuple[Phrase, Phrase]] = []  # of pronouns of any person
        last_nouns: dict[int, Phrase] = {}
        for phrase, earlier in self.key.with_earlier(reading):
            if not phrase.pronoun and phrase in self.key.entity_of:
                last_nouns[self.key.entity_of[phrase]] = phrase
            elif earlier:
                noun = last_nouns.get(self.key.entity_of[phrase])
                self.antecedents += ((phrase, each) for each in dict.fromkeys((earlier[-1], noun)) if each)
                if phrase.person == 3:
                    self.cases[phrase] = Case(phrase, earlier[-1], noun, first_candidates(reading, phrase))

    def with_true_counts(self) -> Iterator[tuple[Phrase, Counter[int | None]]]:
        counts: Counter[int | None] = Counter()
        for phrase in self.reading.phrases:
            yield phrase, counts
            if phrase in self.key.entity_of:
                counts[self.key.entity_of[phrase]] += 1

    def count(self, phrase: Phrase, counts: Counter[int | None]) -> int:
        return counts[self.key.entity_of.get(phrase)] or 1

    def run(self, model: GeModel, factors: Collection[str], true_counts: bool) -> dict[Phrase, Phrase]:
        """The candidate chosen for each case."""
        counts: Counter[int | None] = Counter()
        true_count = (lambda phrase: self.count(phrase, counts)) if true_counts else None
        ranking = Ranking(model, self.reading, factors, true_count)
        chosen = {}
        for phrase, counts in self.with_true_counts():  # noqa: B007
            if phrase in self.cases and (ranked := ranking.rank(phrase, self.cases[phrase].candidates)):
                chosen[phrase] = ranked[0].phrase
                ranking.accept(phrase, chosen[phrase])
            ranking.meet(phrase)
        return chosen


def _empty_row() -> list[int]:
    return [0] * len(BUCKETS)


def count_unlabelled(documents: Iterable[Document]) -> dict[str, list[int]]:
    """Count each "he", "she", "it" and "they" against the nouns of Hobbs's first candidate."""
    counts: defaultdict[str, list[int]] = defaultdict(_empty_row)
    for document in documents:
        reading = Reading(document, shipped_genders())
        for phrase in reading.phrases:
            if phrase.pronoun and phrase.person == 3 and not is_pleonastic(reading.parse, phrase):
                first, _ = next(reading.hobbs_candidates(phrase), (None, 0))
                for word in telling_words(reading.parse, first) if first else ():
                    counts[word][bucket_of(phrase)] += 1
    return {word: row for word, row in counts.items() if sum(row) >= _FEWEST_SIGHTINGS}


def train_ge(documents: Sequence[Labelled], unlabelled: Mapping[str, Sequence[int]]) -> GeModel:
    distances = [0] * CANDIDATES
    genders: defaultdict[str, list[int]] = defaultdict(_empty_row)
    governors: defaultdict[str, Counter[str]] = defaultdict(Counter)
    offers: list[tuple[dict[str, str], bool]] = []
    for document in documents:
        parse = document.reading.parse
        for pronoun, antecedent in document.antecedents:
            for word in telling_words(parse, antecedent):
                genders[word][bucket_of(pronoun)] += 1
        for phrase, counts in document.with_true_counts():
            case = document.cases.get(phrase)
            if noun := (case.last_noun if case else None) if phrase.pronoun else phrase:
                governors[governor_of(parse, phrase)][noun.word] += 1
                governors[""][noun.word] += 1
            if case is None:
                continue
            flags = [document.key.corefer(phrase, candidate) for candidate in case.candidates]
            if any(flags):
                distances[flags.index(True)] += 1
            for candidate, flag in zip(case.candidates, flags, strict=True):
                offers.append((situation(phrase, candidate, document.count(candidate, counts)), flag))
    if not any(distances):
        raise InputError(
            "the corpus has nothing to learn from: no third-person pronoun has a marked antecedent"
        )

    shares = [(count + 0.5) / (sum(distances) + 0.5 * CANDIDATES) for count in distances]
    common = {place: dict(heads) for place, heads in governors.items() if heads.total() >= 5}
    return GeModel(shares, dict(genders), unlabelled, common, _lifts(offers))


def _lifts(offers: Sequence[tuple[dict[str, str], bool]]) -> dict[str, dict[str, float]]:
    """For each key, the share of its candidates that were right, over the share of all that were."""
    rate = sum(flag for _, flag in offers) / len(offers)
    lifts = {}
    for name in offers[0][0]:
        offered = Counter(keys[name] for keys, _ in offers)
        right = Counter(keys[name] for keys, flag in offers if flag)
        lifts[name] = {
            key: round((right[key] + _LIFT_PRIOR) / (count * rate + _LIFT_PRIOR), 4)
            for key, count in offered.items()
        }
    return lifts


def best_factors(model: GeModel, documents: Sequence[Labelled]) -> list[str]:
    """Try every set of the optional factors, with the resolver's own mention counts. Fewer wins a tie."""

    def correct(factors: Sequence[str]) -> int:
        return sum(
            document.key.corefer(pronoun, chosen)
            for document in documents
            for pronoun, chosen in document.run(model, factors, true_counts=False).items()
        )

    optional = [factor for factor in FACTORS if factor not in (*PUBLISHED, "we")]
    sets = (chosen for size in range(len(optional) + 1) for chosen in combinations(optional, size))
    return max(([*PUBLISHED, *chosen] for chosen in sets), key=correct)


def choose_factors(model: GeModel, train: Sequence[Labelled], dev: Sequence[Labelled]) -> list[str]:
    """The rule for "we" has no parameters and seldom fires, so the training documents judge it too."""
    best = best_factors(model, dev) if any(document.cases for document in dev) else list(USUAL_FACTORS)
    right, made = quoted_we(model, [*train, *dev])
    return [*best, "we"] if 2 * right >= made else best


def quoted_we(model: GeModel, documents: Sequence[Labelled]) -> tuple[int, int]:
    """How many of the links from a quoted "we" are right, and how many are made."""
    outcomes = [
        any(
            document.key.corefer(phrase, each)
            for each in document.reading.phrases
            if each.span == link.antecedent
        )
        for document in documents
        for phrase, link in find_links(model, document.reading, frozenset({*PUBLISHED, "we"}))
        if phrase.form == "we"
    ]
    return sum(outcomes), len(outcomes)
