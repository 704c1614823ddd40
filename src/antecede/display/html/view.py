"""What the page says about one document."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from antecede.display.html.marks import Mark
from antecede.document import Document, Entity, Link, Mention, Span
from antecede.english.naming import completed, entity_name
from antecede.formats.layout import reading_order
from antecede.formats.writing import one_line
from antecede.scoring import Scores, Settings
from antecede.scoring.differences import differences
from antecede.scoring.matching import match_mentions

_COLOURS = 12
_CANDIDATES = 8
_FACTORS = 6


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    colour: int
    name: str
    type: str | None
    mentions: int


class View:
    def __init__(self, document: Document, key: Document | None, settings: Settings) -> None:
        self.document, self.settings = document, settings
        self.title = (key or document).id
        rows = [
            Row(index + 1, index % _COLOURS, self._name(entity), entity.type, len(entity.mentions))
            for index, entity in enumerate(document.entities)
        ]
        self.marks = [
            Mark(mention.start, mention.end, str(row.number), row.colour, mention.kind)
            for row, entity in zip(rows, document.entities, strict=True)
            for mention in entity.mentions
        ]
        self.mentions = len(self.marks)
        self.rows = sorted(rows, key=lambda row: -row.mentions)
        self._mark_at = {Span(mark.start, mark.end): mark for mark in reversed(self.marks)}
        self.conll = self._mark_errors(key) if key else None
        self.errors = Counter(mark.error for mark in self.marks if mark.error)
        self.marks.sort(key=lambda mark: (mark.start, -mark.end))
        for number, mark in enumerate(self.marks):
            mark.number = number

    def _words(self, span: Span | Mention) -> str:
        text = one_line(self.document.text[span.start : min(span.end, span.start + 200)])
        return text if len(text) <= 60 else text[:59] + "…"

    def _name(self, entity: Entity) -> str:
        text = self.document.text
        name = entity.name or entity_name(
            text, [completed(each, text) for each in entity.mentions], entity.type
        )
        return name or "".join(map(self._words, entity.mentions[:1]))

    def _mark_errors(self, key: Document) -> float:
        matched = match_mentions(key, self.document, self.settings)
        found = differences(matched)

        def flag(mentions: Iterable[Mention], error: str, note: str) -> None:
            for mention in mentions:
                mark = self._mark_at[mention.span]
                mark.error, mark.note = error, note

        flag(found.spurious, "spurious", "The key has no such mention.")
        for main, *others in found.split:
            home = self._mark_at[main[0].span].entity
            note = f"The key joins this to “{self._words(main[0])}”, entity {home}."
            flag((mention for part in others for mention in part), "split", note)
        for main, *others in found.merged:
            note = f"The key keeps this apart from “{self._words(main[0])}”."
            flag((mention for part in others for mention in part), "merged", note)

        in_response = {number: mention for entity in matched.response for number, mention in entity.items()}
        homes = {}  # for each entity of the key, the response's entity that has most of it
        for entity in {entity for _, entity in found.missed}:
            votes = Counter(
                self._mark_at[in_response[n].span].entity for n in matched.key[entity] if n in in_response
            )
            first = self._words(min(matched.key[entity].values(), key=reading_order))
            homes[entity] = max(votes, key=votes.__getitem__, default=f"key{entity}"), first
        for mention, entity in found.missed:
            home, first = homes[entity]
            note = f"The key has this mention, in the entity that starts with “{first}”."
            self.marks.append(Mark(mention.start, mention.end, home, error="missed", note=note))
        return Scores.of(matched).conll

    def _link(self, link: Link) -> dict[str, Any]:
        def figure(value: float) -> str:
            return f"{value:.3g}" if math.isfinite(value) else "–"

        antecedent = self._mark_at.get(link.antecedent)
        best = sorted(link.candidates, key=lambda each: (each.span != link.antecedent, -each.score))[
            :_CANDIDATES
        ]
        candidates = [
            [
                self._words(each.span) if each.span else "(nothing earlier)",
                figure(each.score),
                [f"{name} {figure(value)}" for name, value in each.factors[:_FACTORS]],
            ]
            for each in best
        ]
        return {
            "to": antecedent and antecedent.number,
            "words": self._words(link.antecedent),
            "confidence": round(link.confidence, 3),
            "rule": link.rule,
        } | ({"candidates": candidates} if candidates else {})

    @property
    def details(self) -> dict[str, Any]:
        """What the script shows on a click, by the number of the mark."""
        links: dict[int, list[dict[str, Any]]] = {}
        for link in self.document.links:
            if mark := self._mark_at.get(link.anaphor):
                links.setdefault(mark.number, []).append(self._link(link))
        return {"links": links, "notes": {mark.number: mark.note for mark in self.marks if mark.note}}
