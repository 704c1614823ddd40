"""Morton's trained weights, and the pass over a document that uses them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from antecede.document import Document, Span
from antecede.resolvers.classic.genders import shipped_genders
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.morton import appositives
from antecede.resolvers.morton.choices import Choice, Option, Weights, judged_alone, ranked, scores
from antecede.resolvers.morton.discourse import Discourse
from antecede.resolvers.morton.entity_types import TypeModel
from antecede.resolvers.morton.extended import ExtendedChoices
from antecede.resolvers.morton.published import PublishedChoices
from antecede.syntax.noun_phrases import without_edge_punctuation

LEAST_PROBABILITY = 0.38  # a link raises the expected F if its probability is over half of that F

Choices = PublishedChoices | ExtendedChoices


class Verdict(NamedTuple):
    phrase: Phrase
    choice: Choice
    probabilities: Sequence[float]
    best: int

    @property
    def option(self) -> Option:
        return self.choice.options[self.best]


@dataclass
class MortonModel:
    """One configuration. `joins_appositives` is OntoNotes's scheme: "X, Y" is one mention, not two."""

    published: bool
    weights: dict[str, Weights] = field(default_factory=dict)
    types: TypeModel = field(default_factory=lambda: TypeModel((), {}))
    joins_appositives: bool = False
    merging: bool = True

    @classmethod
    def from_tables(cls, published: bool, tables: Mapping[str, Any]) -> MortonModel:
        stored = tables["published" if published else "extended"]
        weights: dict[str, Weights] = {
            name: {feature: float(weight) for feature, weight in table.items()}
            for name, table in stored.items()
        }
        return cls(
            published, weights, TypeModel(**tables["types"]), tables["joins_appositives"] and not published
        )

    def read(self, document: Document) -> Discourse:
        reading = Reading(document, shipped_genders(), base=self.published, modifiers=True)
        return Discourse(reading, self.types.guess(reading))

    def choices(self, discourse: Discourse) -> Choices:
        if self.published:
            return PublishedChoices(discourse, merging=self.merging)
        return ExtendedChoices(discourse)

    def appositive_choices(self, discourse: Discourse) -> Iterator[tuple[Phrase, Choice]]:
        if self.published:
            return appositives.published_choices(discourse.reading)
        return appositives.extended_choices(discourse.reading, discourse.types)

    def weigh(self, phrase: Phrase, choice: Choice) -> Verdict:
        if choice.model is None:
            return Verdict(phrase, choice, [1.0], 0)
        values = scores(self.weights.get(choice.model, {}), choice.options)
        best = max(range(len(values) - 1), key=values.__getitem__, default=-1)
        probabilities = judged_alone(values) if self.published else ranked(values)
        if self.published or choice.model not in self.weights:
            linked = values[best] > values[-1]
        else:
            linked = probabilities[best] > LEAST_PROBABILITY
        return Verdict(phrase, choice, probabilities, best if linked else -1)

    def link_appositives(self, discourse: Discourse) -> list[Verdict]:
        verdicts = []
        taken: set[int] = set()
        for right, choice in self.appositive_choices(discourse):
            verdict = self.weigh(right, choice)
            if (left := verdict.option.antecedent) and right.first not in taken:
                taken.add(right.first)
                discourse.merge(right, left)
                verdicts.append(verdict)
        if not self.published and not discourse.reading.document.mentions:
            self._set_spans(discourse, verdicts)
        return verdicts

    def link_the_rest(self, discourse: Discourse) -> Iterator[Verdict]:
        """Each verdict is given before it takes effect."""
        choices = self.choices(discourse)
        for phrase in choices.order():
            if choice := choices.choice(phrase):
                verdict = self.weigh(phrase, choice)
                yield verdict
                if antecedent := verdict.option.antecedent:
                    discourse.merge(phrase, antecedent)
            choices.remember(phrase)

    def _set_spans(self, discourse: Discourse, verdicts: Sequence[Verdict]) -> None:
        parse = discourse.parse
        leaders: dict[Phrase, Phrase] = {}
        for verdict in verdicts:
            left, right = verdict.option.antecedent, verdict.phrase
            assert left is not None
            if self.joins_appositives:
                leader = leaders[right] = leaders.get(left, left)
                stop = right.stop + (parse.word_at(right.first - 1) + parse.word_at(right.stop) == "()")
                leader.span = Span(leader.span.start, max(leader.span.end, parse.ends[stop - 1]))
            elif left.contains(right):
                left.first, left.stop = without_edge_punctuation(parse, left.first, right.first)
                left.span = parse.span(left.first, left.stop)
        for right, leader in leaders.items():
            right.span = leader.span
