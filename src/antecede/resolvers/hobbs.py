"""Hobbs's naive algorithm: a pronoun refers to the first phrase of the walk that agrees with it."""

from itertools import islice
from pathlib import Path
from typing import Any

from antecede.document import Candidate, Document, Link
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.classic.genders import read_genders, shipped_genders
from antecede.resolvers.classic.phrases import Phrase, agrees, is_pleonastic
from antecede.resolvers.classic.reading import ClassicResolver, Reading

_MOST_CANDIDATES = 60
_MOST_SHOWN = 8
# About the share of each step's links that are right on GUM's training documents.
_CONFIDENCE = {3: 0.67, 4: 0.53, 6: 0.3, 7: 0.68, 8: 0.43}


class HobbsResolver(ClassicResolver):
    """Resolves third-person pronouns. Without `agreement`, the walk's first candidate always wins."""

    def __init__(self, folder: Path | None = None, *, agreement: bool = True, **options: Any) -> None:
        super().__init__(**options)
        self.agreement = agreement
        self.genders = read_genders(Path(folder)) if folder else shipped_genders()

    def decide_parsed(self, document: Document) -> Decisions:
        reading = Reading(document, self.genders)
        return reading.decisions(
            link
            for phrase in reading.phrases
            if phrase.pronoun and phrase.person == 3 and not is_pleonastic(reading.parse, phrase)
            if (link := self._link(reading, phrase))
        )

    def choose(self, reading: Reading, pronoun: Phrase) -> tuple[Phrase | None, list[tuple[Phrase, int]]]:
        """The antecedent, if there is one, and every candidate up to it with its step."""
        walked = []
        for phrase, step in islice(reading.hobbs_candidates(pronoun), _MOST_CANDIDATES):
            walked.append((phrase, step))
            if not self.agreement or agrees(pronoun, phrase):
                return phrase, walked
        return None, walked

    def _link(self, reading: Reading, pronoun: Phrase) -> Link | None:
        antecedent, walked = self.choose(reading, pronoun)
        if antecedent is None:
            return None
        shown = tuple(
            Candidate(
                phrase.span,
                float(phrase is antecedent),
                (("step", step), ("agrees", int(agrees(pronoun, phrase)))),
            )
            for phrase, step in (walked[-1], *walked[:-1][:_MOST_SHOWN])
        )
        step = walked[-1][1]
        rule = f"Hobbs's step {step}, candidate {len(walked)}"
        return Link(pronoun.span, antecedent.span, _CONFIDENCE[step], rule, shown)
