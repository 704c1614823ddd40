"""The bracket notation that CoNLL-2012 and CorefUD share: `(1` opens a mention and `1)` closes it."""

from collections.abc import Iterable
from typing import NamedTuple

from antecede.formats.chunks import Chunk


class Bracketed(NamedTuple):
    label: str
    first: int
    last: int
    fields: tuple[str, ...] = ()  # CorefUD's, of which the label is the first
    row: int = 0


class BracketMatcher:
    """Keeps a stack for each label, as an entity can nest in itself."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self._open: dict[str, list[int]] = {}
        self._mentions: list[Bracketed] = []  # in the order that they open; last is -1 until they close

    def open(self, label: str, word: int, row: int, fields: tuple[str, ...] = ()) -> None:
        self._open.setdefault(label, []).append(len(self._mentions))
        self._mentions.append(Bracketed(label, word, -1, fields, row))

    def close(self, label: str, word: int, row: int) -> None:
        if stack := self._open.get(label):
            index = stack.pop()
            opened = self._mentions[index]
            self._mentions[index] = Bracketed(label, opened.first, word, opened.fields, opened.row)
        else:
            self._chunk.warn(f"unbalanced brackets: '{label})' was never opened; mention dropped", row)

    def finish(self) -> list[Bracketed]:
        for label, _, last, _, row in self._mentions:
            if last < 0:
                self._chunk.warn(f"unbalanced brackets: '({label}' is never closed; mention dropped", row)
        return [each for each in self._mentions if each.last >= 0]


def bracket_cells(mentions: Iterable[Bracketed], separator: str) -> dict[int, str]:
    """The brackets on each word. Those that close come first, so that mentions may share a word."""
    closing: dict[int, list[str]] = {}
    opening: dict[int, list[str]] = {}
    single: dict[int, list[str]] = {}
    for label, first, last, fields, _ in sorted(mentions, key=lambda each: (each.first, -each.last)):
        opener = "(" + "-".join((label, *fields[1:]))
        if first == last:
            single.setdefault(first, []).append(opener + ")")
        else:
            opening.setdefault(first, []).append(opener)
            closing.setdefault(last, []).append(label + ")")
    cells = {}
    for word in {*closing, *opening, *single}:
        closers, openers, singles = closing.get(word, [])[::-1], opening.get(word, []), single.get(word, [])
        cells[word] = separator.join(closers + openers + singles if openers else singles + closers)
    return cells
