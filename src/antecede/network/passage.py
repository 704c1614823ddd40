"""A text as the network sees it: words, and where each stands in the discourse."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.document import Document, Span, Turn
from antecede.english.heads import guess_head
from antecede.english.sentences import paragraph_starts, quotations, sentence_starts
from antecede.english.speakers import find_speakers
from antecede.english.words import word_offsets

Array = NDArray[Any]

_MARKUP = "*_`#~="


@dataclass(frozen=True, slots=True)
class Passage:
    """Each array has one value for each word."""

    words: list[str]
    starts: Array
    ends: Array
    sentence: Array
    paragraph: Array
    quotation: Array  # 0 outside quotation marks
    speaker: Array  # an index into speaker_names
    speaker_names: tuple[str, ...] = ("",)  # the first stands for an unknown speaker

    def __len__(self) -> int:
        return len(self.words)

    def word_range(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word that a span touches; first > last if it touches none."""
        return int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end)) - 1

    def sentence_bounds(self) -> Array:
        """The first word of each sentence, and then the number of words."""
        changes = np.flatnonzero(self.sentence[1:] != self.sentence[:-1]) + 1
        return np.concatenate(([0], changes, [len(self)]))

    def sentence_spans(self) -> tuple[Span, ...]:
        bounds = self.sentence_bounds()
        return tuple(map(Span, self.starts[bounds[:-1]].tolist(), self.ends[bounds[1:] - 1].tolist()))


def read_passage(document: Document) -> Passage:
    """Uses the document's tokens, sentences and speakers, and finds those that it lacks."""
    text = document.text
    if document.tokens:
        offsets = [(token.start, token.end) for token in document.tokens]
    else:
        spans = word_offsets(text)
        offsets = [each for each in spans if text[each[0]] not in _MARKUP or text[slice(*each)] == "``"]
    starts, ends = _columns(offsets)
    turns = document.speakers or find_speakers(text)
    paragraphs = paragraph_starts(text)
    sentences = sorted(span.start for span in document.sentences) or sentence_starts(text, paragraphs)
    speaker, names = _speakers(turns, starts)
    return Passage(
        words=[text[start:end] for start, end in offsets],
        starts=starts,
        ends=ends,
        sentence=np.searchsorted(sentences, starts, "right"),
        paragraph=np.searchsorted(paragraphs, starts, "right"),
        quotation=_enclosing(quotations(text, paragraphs), starts),
        speaker=speaker,
        speaker_names=names,
    )


def _columns(spans: Sequence[tuple[int, int]]) -> tuple[Array, Array]:
    flat = np.fromiter(chain.from_iterable(spans), np.int64, 2 * len(spans))
    return flat[::2].copy(), flat[1::2].copy()


def _enclosing(spans: Sequence[tuple[int, int]], offsets: Array) -> Array:
    """For each offset, the number (from 1) of the span that holds it, or 0."""
    if not spans:
        return np.zeros_like(offsets)
    starts, ends = _columns(spans)
    number = starts.searchsorted(offsets, "right")
    return np.where(offsets < ends[number - 1], number, 0)


def _speakers(turns: Sequence[Turn], offsets: Array) -> tuple[Array, tuple[str, ...]]:
    turns = sorted(turns, key=lambda turn: turn.start)
    numbers = {"": 0}
    by_turn = [0, *(numbers.setdefault(turn.speaker.casefold(), len(numbers)) for turn in turns)]
    return np.array(by_turn)[_enclosing([(turn.start, turn.end) for turn in turns], offsets)], tuple(numbers)


def assign_heads(passage: Passage, spans: Sequence[Span]) -> dict[int, tuple[int, int, int]]:
    """Gives each span a head word of its own: {head: (the span's index, its first word, its last word)}.

    Inner spans choose first. One that has no word left to it is not in the result.
    """
    heads: dict[int, tuple[int, int, int]] = {}
    for index in sorted(range(len(spans)), key=lambda index: spans[index].end - spans[index].start):
        first, last = passage.word_range(*spans[index])
        if free := [word for word in range(first, last + 1) if word not in heads]:
            best = first + guess_head(passage.words[first : last + 1])
            heads[min(free, key=lambda word: abs(word - best))] = index, first, last
    return heads
