"""The neural resolvers: `fast`, `accurate` and any model trained like them."""

from collections.abc import Sequence
from math import exp, log
from pathlib import Path
from typing import Any, cast

from antecede.document import Candidate, Document, Link, Mention, MentionKind, Span
from antecede.english.pronouns import PRONOUNS
from antecede.network.attributes import ENTITY_TYPES, KINDS
from antecede.network.passage import Passage, read_passage
from antecede.network.runtime import Network
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver
from antecede.resolvers.neural.appositions import fuse_appositions
from antecede.resolvers.neural.candidates import Choices, rank_antecedents
from antecede.resolvers.neural.decoding import Decoder, Join
from antecede.resolvers.neural.mentions import Mentions, find_mentions
from antecede.resolvers.neural.screening import may_corefer

_SHOWN_CANDIDATES = 3
_PRONOUN_GROUPS = {"he": "he or she", "she": "he or she", "it": "it", "they": "they"}


class NeuralResolver(Resolver):
    def __init__(self, folder: Path, **options: Any) -> None:
        super().__init__(**options)
        self.network = Network(folder)
        # For each class of anaphor, a slope and an intercept on the log odds.
        self._calibration: dict[str, list[float]] = self.network.manifest.get("calibration", {})

    def decide(self, document: Document) -> Decisions:
        passage = read_passage(document)
        if not len(passage):
            return Decisions()
        given = list(dict.fromkeys(mention.span for mention in document.mentions))
        forms = self.network.lexicon.forms(passage.words)
        if self.network.manifest.get("screening") and not given and not may_corefer(passage, forms):
            return Decisions(sentences=passage.sentence_spans())
        found = find_mentions(self.network, passage, forms, given, self.threads)
        choices = list(rank_antecedents(self.network, found))
        if not given:
            found, choices = fuse_appositions(passage, found, choices)
        joins = Decoder(passage, found, choices).joins
        return self._decisions(document.text, passage, found, choices, joins)

    def _decisions(
        self, text: str, passage: Passage, found: Mentions, choices: Sequence[Choices], joins: Sequence[Join]
    ) -> Decisions:
        spans = list(map(Span._make, found.spans.tolist()))
        words = found.heads[found.named_by]
        heads = list(zip(passage.starts[words].tolist(), passage.ends[words].tolist(), strict=True))
        kinds, types = found.kinds[found.named_by].tolist(), found.types.tolist()
        linked = dict.fromkeys(number for join in joins for number in join[:2])

        def mention(number: int) -> Mention:
            span, kind = spans[number], cast("MentionKind", KINDS[kinds[number]])
            return Mention(*span, text[span.start : span.end], kind, Span(*heads[number]))

        mentions = {number: mention(number) for number in linked}

        def link(join: Join) -> Link:
            _, none, antecedents = choices[join.mention]
            best = sorted(antecedents, key=lambda pair: -pair[1])[:_SHOWN_CANDIDATES]
            weighed = [Candidate(spans[number], round(probability, 3)) for number, probability in best]
            if none >= 0.05:
                weighed.append(Candidate(None, round(none, 3)))
            line = self._calibration.get(anaphor_class(mentions[join.mention]), (1, 0))
            confidence = calibrated(join.probability, *line)
            return Link(
                spans[join.mention], spans[join.antecedent], round(confidence, 3), join.rule, tuple(weighed)
            )

        return Decisions(
            list(mentions.values()),
            [link(join) for join in joins],
            {spans[number]: ENTITY_TYPES[types[number]] for number in linked},
            passage.sentence_spans(),
        )


def anaphor_class(mention: Mention) -> str:
    """Links from "she" are right far more often than links from "it" that the network finds as likely."""
    pronoun = PRONOUNS.get(mention.text.lower()) if mention.kind == "pronoun" else None
    return _PRONOUN_GROUPS.get(pronoun.lemma, "pronoun") if pronoun else str(mention.kind)


def log_odds(probability: float) -> float:
    probability = min(max(probability, 0.001), 0.999)
    return log(probability / (1 - probability))


def calibrated(probability: float, slope: float, intercept: float) -> float:
    return 1 / (1 + exp(-slope * log_odds(probability) - intercept))
