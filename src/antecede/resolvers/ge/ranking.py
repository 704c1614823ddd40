"""One pass over a document, ranking each pronoun's Hobbs candidates by a product of factors."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import islice
from typing import NamedTuple

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.ge.model import (
    CANDIDATES,
    UNSEEN,
    GeModel,
    bucket_of,
    governor_of,
    situation,
    telling_words,
)

_SECOND_LOOK_DISCOUNT = 0.5


class Scored(NamedTuple):
    phrase: Phrase
    factors: dict[str, float]

    @property
    def score(self) -> float:
        return math.prod(self.factors.values())


def first_candidates(reading: Reading, pronoun: Phrase) -> list[Phrase]:
    return [phrase for phrase, _ in islice(reading.hobbs_candidates(pronoun), CANDIDATES)]


class Ranking:
    """Call `meet` on every phrase in order, after `rank` and `accept` if it is a pronoun.

    Without `true_count`, a mention count is how often a head word has occurred or been an antecedent.
    """

    def __init__(
        self,
        model: GeModel,
        reading: Reading,
        factors: Collection[str],
        true_count: Callable[[Phrase], int] | None = None,
    ) -> None:
        self._model = model
        self._reading = reading
        self._factors = factors
        self._count = true_count or (lambda phrase: self._mentions[self._identity(phrase)])
        self._stand_ins: dict[Phrase, Phrase] = {}
        self._mentions: Counter[str | Phrase] = Counter()
        self._observed: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def stand_in(self, phrase: Phrase) -> Phrase:
        """A resolved pronoun stands for the last mention of its entity that was no pronoun."""
        return self._stand_ins.get(phrase, phrase)

    def meet(self, phrase: Phrase) -> None:
        self._mentions[self._identity(phrase)] += 1

    def accept(self, pronoun: Phrase, antecedent: Phrase) -> None:
        self._stand_ins[pronoun] = self.stand_in(antecedent)
        self._observed[self.stand_in(antecedent).word][bucket_of(pronoun)] += 1

    def rank(self, pronoun: Phrase, candidates: list[Phrase]) -> list[Scored]:
        """Best first. The earlier candidate wins a tie."""
        scored = [
            self._score(pronoun, candidate, distance)
            for candidate, distance in zip(candidates, self._model.distances, strict=False)
        ]
        if scored and {"second-look", "distance"} <= set(self._factors):
            best = max(scored, key=_score)
            distance = best.factors["distance"] * _SECOND_LOOK_DISCOUNT
            better = {
                phrase: self._score(pronoun, phrase, distance) for phrase in self._kin(best.phrase, pronoun)
            }
            scored = [max(each, better.pop(each.phrase, each), key=_score) for each in scored]
            scored += better.values()
        return sorted(scored, key=_score, reverse=True)

    def _identity(self, phrase: Phrase) -> str | Phrase:
        phrase = self.stand_in(phrase)
        return phrase if phrase.pronoun else phrase.word

    def _score(self, pronoun: Phrase, candidate: Phrase, distance: float) -> Scored:
        model, parse, wanted = self._model, self._reading.parse, self._factors
        bucket, stand_in = bucket_of(pronoun), self.stand_in(candidate)
        factors = {"distance": distance} if "distance" in wanted else {}
        if "gender" in wanted:
            word = model.gender_counts.choose(telling_words(parse, candidate), bucket)
            factors[f"gender of {word}"] = model.gender_counts.probability(word, bucket)
        if "governor" in wanted:
            factors["governor"] = model.governor_lift(governor_of(parse, pronoun), stand_in.word)
        if "unlabelled" in wanted:
            word = model.unlabelled_counts.choose(telling_words(parse, candidate), bucket)
            factors["unlabelled"] = model.unlabelled_counts.lift(word, bucket)
        for name, key in situation(pronoun, candidate, self._count(candidate)).items():
            if name in wanted:
                factors[name] = model.lifts[name].get(key, 1.0)
        if "learn" in wanted:
            seen = self._observed.get(stand_in.word)
            factors["learn"] = (1 - UNSEEN) * seen[bucket] / seen.total() if seen and seen[bucket] else UNSEEN
        return Scored(candidate, factors)

    def _kin(self, phrase: Phrase, pronoun: Phrase) -> list[Phrase]:
        """The noun phrase around a phrase, and those directly inside it."""
        headed_by = self._reading.headed_by
        parts = (
            child for node in self._reading.parse.projections(phrase.head) for child in node.children[:8]
        )
        nodes = [each for part in parts for each in (part.children[:8] if part.label == "PP" else [part])]
        nodes += (node for node in islice(phrase.node.ancestors(), 2) if node.label == "NP")
        found = (headed_by.get(node.head) for node in nodes)
        return [each for each in found if each and each is not phrase and each.stop <= pronoun.first]


def _score(scored: Scored) -> float:
    return scored.score
