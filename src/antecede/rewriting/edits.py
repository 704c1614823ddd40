"""Changes to a text, and the map of offsets between the text before and after."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from antecede.document import Span


class Change(NamedTuple):
    start: int
    end: int
    replacement: str
    entity: int | None = None
    confidence: float = 1.0

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.end - self.start)


@dataclass(frozen=True, slots=True)
class Edit:
    """`original` stood from `start` to `end`, and `replacement` stands from `new_start` to `new_end`."""

    start: int
    end: int
    original: str
    replacement: str
    new_start: int
    new_end: int
    entity: int | None  # its index in Document.entities; None for a verb that was made to agree
    confidence: float

    def as_record(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__match_args__} | {
            "confidence": round(self.confidence, 4)
        }


@dataclass(frozen=True, slots=True)
class Rewrite:
    text: str
    edits: tuple[Edit, ...] = ()

    def to_rewritten(self, offset: int) -> int:
        """An offset inside replaced words gives the start of their replacement."""
        index = bisect_right(self.edits, offset, key=attrgetter("start")) - 1
        if index < 0:
            return offset
        edit = self.edits[index]
        return edit.new_start if offset < edit.end else offset - edit.end + edit.new_end

    def to_original(self, offset: int) -> int:
        """An offset inside a replacement gives the start of the words that it replaced."""
        index = bisect_right(self.edits, offset, key=attrgetter("new_start")) - 1
        if index < 0:
            return offset
        edit = self.edits[index]
        return edit.start if offset < edit.new_end else offset - edit.new_end + edit.end

    def rewritten_span(self, start: int, end: int) -> Span:
        """The stretch that a stretch of the original became, widened to whole edits."""
        index = bisect_right(self.edits, end - 1, key=attrgetter("start")) - 1
        cut = start < end and index >= 0 and end < self.edits[index].end
        return Span(self.to_rewritten(start), self.edits[index].new_end if cut else self.to_rewritten(end))

    def original_span(self, start: int, end: int) -> Span:
        """The stretch that a stretch of the rewritten text came from, widened to whole edits."""
        index = bisect_right(self.edits, end - 1, key=attrgetter("new_start")) - 1
        cut = start < end and index >= 0 and end < self.edits[index].new_end
        return Span(self.to_original(start), self.edits[index].end if cut else self.to_original(end))


def apply_changes(text: str, changes: Iterable[Change], within: Span | None = None) -> Rewrite:
    """Of changes that overlap, the one that starts first is made, and then the longer."""
    position, limit = within or (0, len(text))
    pieces, edits, length = [], [], 0
    for start, end, replacement, entity, confidence in sorted(changes, key=lambda c: (c.start, -c.end)):
        if start < position:
            continue
        new_start = length + start - position
        length = new_start + len(replacement)
        pieces += [text[position:start], replacement]
        edits.append(Edit(start, end, text[start:end], replacement, new_start, length, entity, confidence))
        position = end
    return Rewrite("".join(pieces) + text[position:limit], tuple(edits))
