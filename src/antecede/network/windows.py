"""Cutting a passage into the windows that the encoder reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from antecede.network.lexicon import Forms, Lexicon
from antecede.network.passage import Array, Passage

# A word's case, times opening a paragraph or turn, times being quoted, times a given name's gender.
# Shape 0 is for all subwords but a word's first.
SHAPES = 1 + 3 * 2 * 2 * 3
LONGEST_WINDOW = 510


@dataclass(frozen=True, slots=True)
class Window:
    words: slice
    subwords: Array
    shapes: Array  # one for each subword
    word_positions: Array  # of each word's first subword


def cut_windows(passage: Passage, forms: Forms, lexicon: Lexicon, size: int) -> Iterator[Window]:
    """Windows of about `size` subwords that cover every word once, cut between sentences where possible."""
    block = passage.paragraph + (passage.speaker << 32)
    opens = np.concatenate(([True], block[1:] != block[:-1]))
    word_shapes = 1 + forms.case + 3 * opens + 6 * (passage.quotation > 0) + 12 * forms.gender
    for words in _word_slices(passage, forms.bounds, size):
        first, end = forms.bounds[words.start], forms.bounds[words.stop]
        subwords = np.concatenate(([lexicon.opening], forms.subwords[first:end], [lexicon.closing]))
        positions = forms.bounds[words] - (first - 1)
        shapes = np.zeros_like(subwords)
        shapes[positions] = word_shapes[words]
        yield Window(words, subwords, shapes, positions)


def _word_slices(passage: Passage, bounds: Array, size: int) -> Iterator[slice]:
    longest = min(LONGEST_WINDOW, size * 3 // 2)
    start = 0
    if bounds[-1] > size:
        cuts = passage.sentence_bounds()
        cut_offsets = bounds[cuts]
        while (left := bounds[-1] - bounds[start]) > size:
            # Equal windows, so that the last is not a scrap without context.
            target = bounds[start] + left / ceil(left / size)
            after = int(cut_offsets.searchsorted(target))
            nearby = [
                cut for cut in cuts[after - 1 : after + 1] if 0 < bounds[cut] - bounds[start] <= longest
            ]
            nearest = min(nearby, key=lambda cut: abs(bounds[cut] - target), default=None)
            end = int(bounds.searchsorted(target) if nearest is None else nearest)
            yield slice(start, end)
            start = end
    if start < len(passage):
        yield slice(start, len(passage))
