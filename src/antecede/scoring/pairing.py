"""Which response goes with which key, and the response's mentions on the key's text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from antecede.document import Document, Link, Mention, Span
from antecede.errors import InputError
from antecede.formats.writing import Grid


def _named(document: Document) -> bool:
    return document.id is not None and (document.origin is None or document.origin.named)


def _listed(names: Iterable[str]) -> str:
    names = sorted(names)
    return ", ".join(map(repr, names[:3])) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _with_part(name: str) -> str:
    """CoNLL's name and part as an e2e doc_key."""
    return "_".join(name.rsplit("#", 1)) if re.search(r"#\d+$", name) else f"{name}_0"


def _in_key_order(keys: Sequence[Document], responses: Sequence[Document]) -> Sequence[Document]:
    wanted, given = ([str(each.id) for each in side] for side in (keys, responses))
    if wanted == given:
        return responses
    for names, others in (
        (wanted, given),
        (list(map(_with_part, wanted)), given),
        (wanted, list(map(_with_part, given))),
    ):
        by_name = dict(zip(others, responses, strict=True))
        if len(by_name) == len(responses) == len(keys) and by_name.keys() == set(names):
            return [by_name[name] for name in names]
    if not any(map(_named, keys)) or not any(map(_named, responses)):
        if len(keys) == len(responses):
            return responses
        raise InputError(f"documents don't pair up: {len(keys)} in the key, {len(responses)} in the response")
    problems = {
        "the response lacks": set(wanted) - set(given),
        "the key lacks": set(given) - set(wanted),
        "an id is repeated:": {
            name for side in (wanted, given) for name, n in Counter(side).items() if n > 1
        },
    }
    causes = "; ".join(f"{problem} {_listed(names)}" for problem, names in problems.items() if names)
    raise InputError(f"documents don't pair up: {causes}")


def _by_characters(source: str, target: str) -> Callable[[Span], Span]:
    """For texts that differ in white space alone."""
    runs = [[Span(*match.span()) for match in re.finditer(r"\S+", text)] for text in (source, target)]
    before = [list(accumulate((end - start for start, end in side), initial=0)) for side in runs]

    def count(offset: int) -> int:
        run = bisect_right(runs[0], offset, key=lambda span: span.start) - 1
        return before[0][run] + min(offset, runs[0][run].end) - runs[0][run].start if run >= 0 else 0

    def offset(count: int) -> int:
        run = min(bisect_right(before[1], count), len(runs[1])) - 1
        return runs[1][run].start + count - before[1][run] if run >= 0 else 0

    return lambda span: Span(offset(count(span.start)), offset(count(span.end) - 1) + 1)


def _mover(key: Document, response: Document) -> Callable[[Span], Span]:
    squeezed = ["".join(each.text.split()) for each in (key, response)]
    if squeezed[0] == squeezed[1]:
        return _by_characters(response.text, key.text)
    if key.tokens and len(key.tokens) == len(response.tokens):
        ours, theirs = Grid(key), Grid(response)
        # Tools respell quotes and dashes, but a text with mostly other words is another document.
        if 2 * sum(ours.word(i) == theirs.word(i) for i in range(len(key.tokens))) >= len(key.tokens):

            def move(span: Span) -> Span:
                words = theirs.words_in(span)
                return Span(key.tokens[words[0]].start, key.tokens[words[-1]].end) if words else span

            return move
    at = next((i for i, (a, b) in enumerate(zip(*squeezed, strict=False)) if a != b), min(map(len, squeezed)))
    raise InputError(
        f"documents don't pair up: {key.id!r} has {squeezed[0][at : at + 20]!r} in the key "
        f"where the response has {squeezed[1][at : at + 20]!r}"
    )


def on_key_text(key: Document, response: Document) -> Document:
    if key.text == response.text:
        return response
    move = _mover(key, response)

    def moved(mention: Mention) -> Mention:
        start, end = move(mention.span)
        head, minimum = (span and move(span) for span in (mention.head, mention.minimum))
        pieces = tuple(map(move, mention.pieces))
        return replace(
            mention, start=start, end=end, text=key.text[start:end], head=head, minimum=minimum, pieces=pieces
        )

    entities = tuple(replace(each, mentions=tuple(map(moved, each.mentions))) for each in response.entities)
    links = tuple(
        Link(move(link.anaphor), move(link.antecedent), link.confidence, link.rule) for link in response.links
    )
    return Document(key.text, response.id, entities, links)


def pair_documents(
    keys: Iterable[Document], responses: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """By id, or in order where one side has no ids. Anything left over, or another text, is an error."""
    keys, responses = list(keys), list(responses)
    for document in (*keys, *responses):
        if "entities" in document.extra:
            raise InputError(f'"entities" of {document.id!r} should be a list of {{"mentions": [...]}}')
    return [
        (key, on_key_text(key, other))
        for key, other in zip(keys, _in_key_order(keys, responses), strict=True)
    ]
