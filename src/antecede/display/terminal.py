"""A result as people read it in a terminal: the text with its chains marked, then the entities."""

import re
from collections import defaultdict
from collections.abc import Iterator

from antecede.document import Candidate, Document, Entity, Link, Span

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Mid tones of the 256-colour palette, legible on dark and on light backgrounds.
_COLOURS = (33, 166, 34, 162, 37, 136, 99, 160, 71, 170, 67, 130)
_RESET = "\x1b[0m"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_MENTIONS_LISTED = 8
_MOST_CANDIDATES_LISTED = 5
_LONGEST_QUOTE = 50


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or can't encode."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def render_view(
    document: Document, *, colour: bool = False, explain: bool = False, title: bool = False
) -> str:
    """Brackets and numbers mark the chains with or without colour, so nothing rests on colour alone."""
    blocks = ["".join(_marked_text(document, colour)).strip("\n")]
    if title and document.id is not None:
        blocks[0] = f"== {_one_line(str(document.id))} ==\n{blocks[0]}"
    entities = enumerate(document.entities)
    blocks.append("\n".join(_entity_line(document.text, *numbered, colour) for numbered in entities))
    if explain:
        blocks.append("\n".join(line for link in document.links for line in _reasons(document.text, link)))
    view = "\n\n".join(filter(None, blocks))
    return view + ("\n\n" if title else "\n" if view else "")


def _paint(index: int) -> str:
    return f"\x1b[38;5;{_COLOURS[index % len(_COLOURS)]}m"


def _marked_text(document: Document, colour: bool) -> Iterator[str]:
    starting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for index, entity in enumerate(document.entities):
        for mention in entity.mentions:
            starting[mention.start].append((mention.end, index))
    ends = {end for mentions in starting.values() for end, _ in mentions}
    opened: list[tuple[int, int]] = []
    position = 0
    for boundary in sorted(starting.keys() | ends):
        yield printable(document.text[position:boundary])
        position = boundary
        for end, index in reversed(opened):
            if end <= boundary:
                yield (_paint(index) if colour else "") + "]" + str(index + 1).translate(_SUBSCRIPTS)
        opened = [(end, index) for end, index in opened if end > boundary]
        if colour:
            yield _paint(opened[-1][1]) if opened else _RESET
        for end, index in sorted(starting.get(boundary, ()), reverse=True):
            opened.append((end, index))
            yield (_paint(index) if colour else "") + "["
    yield printable(document.text[position:])


def _entity_line(text: str, index: int, entity: Entity, colour: bool) -> str:
    heading = f"{index + 1:>3}  {_one_line(entity.name or '')}".rstrip()
    if colour:
        heading = _paint(index) + heading + _RESET
    if entity.type:
        heading += f" ({_one_line(entity.type)})"
    listed = [_quote(text, mention.span) for mention in entity.mentions[:_MOST_MENTIONS_LISTED]]
    if rest := len(entity.mentions) - len(listed):
        listed.append(f"and {rest:,} more")
    return f"{heading}: {' · '.join(listed)}"


def _reasons(text: str, link: Link) -> Iterator[str]:
    rule = f"  {link.rule}" if link.rule else ""
    yield f"{_placed(text, link.anaphor)} → {_placed(text, link.antecedent)}  {link.confidence:.0%}{rule}"
    best = sorted(link.candidates, key=lambda candidate: -candidate.score)[:_MOST_CANDIDATES_LISTED]
    for candidate in best:
        mark = "✓" if candidate.span == link.antecedent else " "
        yield f"  {mark} {candidate.score:<9.3g} {_candidate(text, candidate)}"


def _candidate(text: str, candidate: Candidate) -> str:
    factors = ", ".join(f"{_one_line(name)} {value:.3g}" for name, value in candidate.factors)
    subject = _placed(text, candidate.span) if candidate.span else "nothing earlier"
    return f"{subject}: {factors}" if factors else subject


def _placed(text: str, span: Span) -> str:
    return f"“{_quote(text, span)}” at {span.start}"


def _quote(text: str, span: Span) -> str:
    words = _one_line(text[span.start : span.end])
    return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
