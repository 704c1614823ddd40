"""The `morton` resolver."""

from heapq import nlargest
from pathlib import Path
from typing import Any

from antecede.document import Candidate, Document, Link
from antecede.network.files import SHIPPED
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.classic.reading import ClassicResolver
from antecede.resolvers.classic.storage import read_model
from antecede.resolvers.morton.choices import strongest
from antecede.resolvers.morton.model import MortonModel, Verdict

_MOST_SHOWN = 4


class MortonResolver(ClassicResolver):
    """`published` selects the paper's own features, rules and training, where `merging` can be turned off."""

    def __init__(
        self,
        folder: Path = SHIPPED / "morton",
        *,
        published: bool = False,
        merging: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.model = read_model(
            Path(folder), "morton", lambda **tables: MortonModel.from_tables(published, tables)
        )
        self.model.merging = merging

    def decide_parsed(self, document: Document) -> Decisions:
        return decide_with(self.model, document)


def decide_with(model: MortonModel, document: Document) -> Decisions:
    discourse = model.read(document)
    links = [_link(model, verdict) for verdict in model.link_appositives(discourse)]
    links += (
        _link(model, verdict) for verdict in model.link_the_rest(discourse) if verdict.option.antecedent
    )
    types = {
        phrase.span: "person" if "i" in discourse.entity(phrase).pronouns else kind
        for phrase, kind in reversed(list(discourse.types.items()))
    }
    return discourse.reading.decisions(links, types)


def _link(model: MortonModel, verdict: Verdict) -> Link:
    phrase, choice, probabilities, best = verdict
    antecedent, rule, _ = verdict.option
    assert antecedent is not None
    if choice.model is None:
        return Link(phrase.span, antecedent.span, _RULE_CONFIDENCE[rule], rule)
    weights = model.weights.get(choice.model, {})
    shown = nlargest(_MOST_SHOWN, zip(probabilities, choice.options, strict=True), key=lambda pair: pair[0])
    candidates = tuple(
        Candidate(
            option.antecedent.span if option.antecedent else None, probability, strongest(weights, option)
        )
        for probability, option in shown
    )
    return Link(phrase.span, antecedent.span, probabilities[best], rule, candidates)


# About the share of each rule's links that are right on GUM's training documents.
_RULE_CONFIDENCE = {
    "same speaker": 0.97,
    "acronym": 0.8,
    "class noun for a name": 0.67,
    "substring of an earlier name": 0.72,
    "definite noun with the same head": 0.67,
}
