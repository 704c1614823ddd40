"""Cutting an answer of at most 250 bytes out of a sentence and its neighbours."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from antecede.document import Span
from antecede.qa.entries import Sentence
from antecede.rewriting.edits import Change, apply_changes

ANSWER_BYTES = 250


@dataclass(frozen=True, slots=True)
class Answer:
    """The document's text from `start` to `end`, with referents put in parentheses."""

    text: str
    document: str | int
    start: int
    end: int
    score: float
    original: str  # the same without the parentheses


class Passage:
    """A sentence between its neighbours. Offsets count in `text`, which has the referents in it."""

    def __init__(self, sentences: Mapping[int, Sentence], id: int, coref: bool) -> None:
        row = [sentences[each] for each in (id - 1, id, id + 1) if each in sentences]
        focus = sentences[id]
        self._origin = row[0].start
        source = self._source = "".join(sentence.text for sentence in row)
        changes: dict[str, Change] = {}
        for sentence in (focus, *row) if coref else ():
            for offset, note in json.loads(sentence.referents or "[]"):
                end = sentence.start - self._origin + offset
                name = note.strip(" ()").removesuffix("s").rstrip("'’")
                if sentence is focus or name not in source:
                    changes.setdefault(name, Change(end - 1, end, source[end - 1] + note))
        self._rewritten = apply_changes(source, changes.values())
        self.text = self._rewritten.text
        start = focus.start - self._origin
        self.sentence = self._rewritten.rewritten_span(start, start + len(focus.text.rstrip()))

    def size(self, span: Span) -> int:
        return len(self.text[span.start : span.end].encode())

    def onwards(self, span: Span) -> Span:
        """The stretch, lengthened or cut at its end to fit."""
        fitting = (
            self.text[span.start : span.start + ANSWER_BYTES].encode()[:ANSWER_BYTES].decode(errors="ignore")
        )
        end = span.start + len(fitting)
        if self.text[end : end + 1].isalnum():
            space = self.text.rfind(" ", span.start + 1, end)
            end = max(end if space < 0 else space, span.end if span.end <= end else 0)
        return Span(
            span.start, span.start + len(self.text[span.start : self.outside_referents(end)].rstrip())
        )

    def outside_referents(self, end: int) -> int:
        """An end that leaves no parenthesis of ours open."""
        return next((e.new_start + 1 for e in self._rewritten.edits if e.new_start < end < e.new_end), end)

    def backwards(self, span: Span) -> Span:
        """The stretch, lengthened or cut at its start to fit."""
        text = self.text[max(0, span.end - ANSWER_BYTES) : span.end]
        start = span.end - len(text.encode()[-ANSWER_BYTES:].decode(errors="ignore"))
        if start and self.text[start - 1].isalnum():
            space = self.text.find(" ", start, span.end)
            start = min(start if space < 0 else space, span.start if span.start >= start else span.end)
        for edit in self._rewritten.edits:
            if edit.new_start < start < edit.new_end:
                start = edit.new_end
        return Span(span.end - len(self.text[start : span.end].lstrip()), span.end)

    def answer(self, span: Span, document: str | int, score: float) -> Answer:
        start, end = self._rewritten.original_span(*span)
        place = (self._origin + start, self._origin + end)
        return Answer(
            self.text[span.start : span.end], document, *place, round(score, 4), self._source[start:end]
        )
