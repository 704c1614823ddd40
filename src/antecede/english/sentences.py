"""Paragraphs, sentences and quotations, by rule."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from antecede.document import Span
from antecede.english.speakers import LABEL
from antecede.english.words import TITLES, split_words

_LINE = re.compile(r"\S[^\r\n\u2028\u2029\f]*")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\r\n]*[\r\n]|[\u2029\f]")
_BLOCK_MARKER = re.compile(r"(?:[-*+•]|\d{1,3}[.)]|#{1,6})[ \t]|\|")
_LONGEST_WRAPPED_LINE = 130
_STOP = re.compile(r"""(?<![.!?…])[.!?…]++["”’')\]*_]*+(?:\s?\[[\d, ]{1,12}\])*+\s+(?=(\S{1,12}))""")
_WORD_BEFORE = re.compile(r"[\w.]*\Z")
_NEVER_FINAL = TITLES | {"e.g", "i.e", "vs", "v", "cf", "c", "ca", "p", "pp", "vol", "approx"}
_SOMETIMES_FINAL = re.compile(r"(?:[a-z]\.)*[a-z]|inc|corp|co|ltd|jr|sr|etc|al|bros|esq|ph\.d")
_OPENER = re.compile(r"""["“]?(?:The|An?|He|She|It|They|We|I|You|This|That|But|And|In|His|Her|Its)\b(?!\.)""")
_QUOTE_MARK = re.compile(
    r"""["“”«»]|(?<!`)``(?!`)|''|(?<![\w.,!?])['‘](?=[A-Za-z])|(?<=[.,!?;-])['’](?!\w)"""
)
_OPENING, _CLOSING = ("“", "«", "‘", "``"), ("”", "»", "’", "''")


def paragraph_starts(text: str) -> list[int]:
    """Where each paragraph but the first begins. A hard-wrapped line does not begin one."""
    starts = []
    previous = None
    for line in _LINE.finditer(text):
        start = line.start()
        if previous and (
            _BLANK_LINE.search(text, previous.end(), start)
            or max(len(previous[0]), len(line[0])) > _LONGEST_WRAPPED_LINE
            or previous[0][0] == "#"
            or _BLOCK_MARKER.match(line[0])
            or (LABEL.match(line[0]) and not previous[0].rstrip().endswith(","))
        ):
            starts.append(start)
        previous = line
    return starts


def sentence_starts(text: str, paragraphs: Sequence[int]) -> list[int]:
    """Where each sentence but the first begins."""
    uncased = text.islower()
    stops = (stop.end() for stop in _STOP.finditer(text) if _ends_sentence(text, stop, uncased))
    return sorted({*paragraphs, *stops})


def _ends_sentence(text: str, stop: re.Match[str], uncased: bool) -> bool:
    following = stop[1]
    plain_stop = stop[0].rstrip() == "."
    if following[0] in ",;:.)" or (following[0].islower() and not plain_stop and not uncased):
        return False
    if not plain_stop:
        return True
    word = _WORD_BEFORE.search(text, max(0, stop.start() - 8), stop.start())
    before = word[0].lower() if word else ""
    if before in _NEVER_FINAL or (before in ("no", "fig") and following[0].isdigit()):
        return False
    if before.isdigit() and text[max(0, stop.start() - len(before) - 1)] in "\n" + before[0]:
        return False  # the number of a list item
    if before != "i" and _SOMETIMES_FINAL.fullmatch(before):
        return bool(_OPENER.match(following))
    return True


def split_sentences(text: str, words: Sequence[Span] | None = None) -> list[Span]:
    """Sentences that hold whole words, with no space at either end."""
    words = split_words(text) if words is None else words
    offsets = [word.start for word in words]
    starts = sentence_starts(text, paragraph_starts(text))
    cuts = sorted({0, len(words), *(bisect_left(offsets, start) for start in starts)})
    return [Span(words[first].start, words[end - 1].end) for first, end in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007


def quotations(text: str, paragraphs: Sequence[int]) -> list[Span]:
    """The outermost quoted stretches. One that is left open ends with its paragraph."""
    found = []
    for start, end in zip([0, *paragraphs], [*paragraphs, len(text)], strict=True):
        opened: int | None = None
        for mark in _QUOTE_MARK.finditer(text, start, end):
            at = mark.start()
            single = mark[0] in ("'", "‘", "’")
            if opened is None:
                after_word = at > start and (text[at - 1].isalnum() or text[at - 1] in ".!?")
                if mark[0] not in _CLOSING and not after_word and not (single and text[at - 1 : at] == ","):
                    opened = at
            elif single == (text[opened] in "'‘") and mark[0] not in _OPENING:
                found.append(Span(opened, mark.end()))
                opened = None
        # A lone single mark is more often an apostrophe.
        if opened is not None and text[opened] not in "'‘":
            found.append(Span(opened, end))
    return found
