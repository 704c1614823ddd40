"""From spans that nest and cross to blocks of well-formed markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

# The browser lays out only the blocks in view, which is what keeps a novel responsive.
_BLOCK = 3000
_BREAKS = (re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r"[.!?][\"'”’]? "), re.compile(r"\s"))
_TALLEST = 3


@dataclass(slots=True)
class Mark:
    start: int
    end: int
    entity: str  # its number, or for a missed mention its entity in the key
    colour: int | None = None
    kind: str | None = None
    error: str | None = None
    note: str | None = None
    number: int = 0  # in reading order
    height: int = 0  # how many levels of marks it holds


@dataclass(frozen=True, slots=True)
class Opening:
    mark: Mark
    continued: bool  # a later piece of a mark that a crossing or a block's end has cut


Piece = str | Opening | None  # None closes the innermost open mark


def _cuts(text: str) -> list[int]:
    cuts = [0]
    while (start := cuts[-1] + _BLOCK) + _BLOCK < len(text):
        found = (
            match.end() for pattern in _BREAKS if (match := pattern.search(text, start, start + _BLOCK - 1))
        )
        cuts.append(next(found, start))
    return cuts


def blocks(text: str, marks: Sequence[Mark]) -> Iterator[list[Piece]]:
    """The marks must be in reading order."""
    starting: dict[int, list[Mark]] = {}
    for mark in marks:
        starting.setdefault(mark.start, []).append(mark)
    cuts = set(_cuts(text))
    ends = {mark.end for mark in marks}
    stack: list[Mark] = []
    block: list[Piece] = []
    for position, following in pairwise(sorted({len(text), *cuts, *starting, *ends})):
        keep = (
            0
            if position in cuts
            else next((i for i, mark in enumerate(stack) if mark.end == position), len(stack))
        )
        block += [None] * (len(stack) - keep)
        if position in cuts and block:
            yield block
            block = []
        stack[keep:] = [mark for mark in stack[keep:] if mark.end > position]
        block += [Opening(mark, True) for mark in stack[keep:]]
        for mark in starting.get(position, ()):
            for height, outer in enumerate(reversed(stack[-_TALLEST:]), 1):
                outer.height = max(outer.height, height)
            stack.append(mark)
            block.append(Opening(mark, False))
        block.append(text[position:following])
    yield block + [None] * len(stack)
