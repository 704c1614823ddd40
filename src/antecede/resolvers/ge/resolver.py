"""The `ge` resolver."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from antecede.document import Candidate, Document, Link
from antecede.network.files import SHIPPED
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.classic.genders import shipped_genders
from antecede.resolvers.classic.phrases import Phrase, is_pleonastic
from antecede.resolvers.classic.reading import ClassicResolver, Reading
from antecede.resolvers.classic.storage import read_model
from antecede.resolvers.ge.model import GeModel, checked_factors
from antecede.resolvers.ge.organisations import Affiliations
from antecede.resolvers.ge.ranking import Ranking, first_candidates

_MOST_SHOWN = 5
_QUOTED_WE_CONFIDENCE = 0.5


class GeResolver(ClassicResolver):
    """Resolves third-person pronouns and a quoted "we". `factors` defaults to the model's own choice."""

    def __init__(
        self, folder: Path = SHIPPED / "ge", *, factors: Iterable[str] | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.model = read_model(Path(folder), "ge", GeModel)
        self.factors = checked_factors(self.model.factors if factors is None else factors)

    def decide_parsed(self, document: Document) -> Decisions:
        reading = Reading(document, shipped_genders(), modifiers=True)
        return reading.decisions(link for _, link in find_links(self.model, reading, self.factors))


def find_links(model: GeModel, reading: Reading, factors: frozenset[str]) -> Iterator[tuple[Phrase, Link]]:
    ranking, affiliations = Ranking(model, reading, factors), Affiliations(reading)
    quoted_wes = []
    for phrase in reading.phrases:
        if phrase.pronoun and phrase.person == 3 and not is_pleonastic(reading.parse, phrase):
            if ranked := ranking.rank(phrase, first_candidates(reading, phrase)):
                ranking.accept(phrase, ranked[0].phrase)
                total = sum(each.score for each in ranked)
                shown = tuple(
                    Candidate(each.phrase.span, each.score / total, tuple(each.factors.items()))
                    for each in ranked[:_MOST_SHOWN]
                )
                antecedent = ranking.stand_in(phrase)
                yield phrase, Link(phrase.span, antecedent.span, shown[0].score, "product of factors", shown)
        elif "we" in factors:
            affiliations.meet(phrase)
            quotation = reading.voices.quotation(phrase.head) if phrase.form == "we" else None
            if quotation and quotation.speaker:
                quoted_wes.append((phrase, quotation.speaker))
        ranking.meet(phrase)
    for we, speaker in quoted_wes:
        if organisation := affiliations.behind(ranking.stand_in(speaker)):
            yield we, Link(we.span, organisation.span, _QUOTED_WE_CONFIDENCE, "the speaker's organisation")
