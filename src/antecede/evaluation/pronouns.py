"""What became of each pronoun that the key gives an antecedent."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from antecede.document import Document, Mention, Span
from antecede.english.pronouns import PRONOUNS
from antecede.english.sentences import split_sentences
from antecede.scoring.matching import Matched

Verdict = Literal["right", "inside", "around", "elsewhere", "none"]


@dataclass(frozen=True, slots=True)
class PronounOutcome:
    pronoun: Span
    form: str
    distance: int  # in sentences, to the nearest earlier mention in the key
    wanted: Span
    chosen: Span | None
    verdict: Verdict


def _later_ending(one: Span, other: Span) -> Span:
    return other if other.end >= one.end else one


class _Chain:
    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._spans = sorted(mention.span for mention in mentions)
        self._furthest = list(accumulate(self._spans, _later_ending))

    def near_miss(self, chosen: Span, pronoun: Span) -> tuple[Verdict, Span] | None:
        """The mention of this entity that the chosen span lies inside or around."""
        before = bisect_right(self._spans, chosen.start, key=lambda span: span.start)
        if before and self._furthest[before - 1].end >= chosen.end:
            return "inside", self._furthest[before - 1]
        within = self._spans[
            bisect_left(self._spans, (chosen.start,)) : bisect_left(self._spans, (chosen.end,))
        ]
        return next((("around", span) for span in within if span.end <= chosen.end and span != pronoun), None)


def pronoun_outcomes(key: Document, response: Document, matched: Matched) -> Iterator[PronounOutcome]:
    """The chosen antecedent is the one that the pronoun's link names, or else the mention before it."""
    sentence_starts = [span.start for span in key.sentences or split_sentences(key.text)]
    number_at, entity_of = matched.response_numbers(), matched.key_entity_of()
    chosen_for = {
        number: earlier.span
        for entity in matched.response
        for (_, earlier), (number, _) in pairwise(entity.items())
    }
    chosen_for |= {
        number_at[link.anaphor]: link.antecedent for link in response.links if link.anaphor in number_at
    }
    for index, entity in enumerate(matched.key):
        chain = _Chain(entity.values())
        for (_, earlier), (number, mention) in pairwise(entity.items()):
            form = key.text[mention.start : mention.end]
            if form.lower() not in PRONOUNS or form == "US":
                continue
            chosen = chosen_for.get(number)
            verdict: Verdict = "none" if chosen is None else "right"
            wanted = earlier.span
            if chosen and entity_of.get(number_at.get(chosen, -1)) != index:
                verdict, wanted = chain.near_miss(chosen, mention.span) or ("elsewhere", wanted)
            distance = bisect_right(sentence_starts, mention.start) - bisect_right(
                sentence_starts, earlier.start
            )
            yield PronounOutcome(mention.span, form.lower(), distance, wanted, chosen, verdict)
