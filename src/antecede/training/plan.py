"""The order in which a stage meets its examples. It follows from the seed alone, so a run can resume."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from random import Random

import numpy as np

from antecede.training.config import Stage
from antecede.training.example import Example

# Users bring a sentence as often as an article: (share of cuts, fewest words, most words).
_CROPS = ((0.30, 10, 60), (0.45, 200, 600), (0.25, 700, 1500))


@dataclass(frozen=True, slots=True)
class Batch:
    corpus: str
    pieces: list[tuple[Example, int, int]]

    def examples(self) -> list[Example]:
        return [example.take(np.arange(first, end)) for example, first, end in self.pieces]


def plan_stage(stage: Stage, corpora: Mapping[str, Sequence[Example]], random: Random) -> list[Batch]:
    """Each corpus's batches, spread evenly through the stage."""
    timed = []
    for corpus, passes in stage.passes.items():
        pieces = []
        for done in range(ceil(passes)):
            one_pass = [piece for example in corpora[corpus] for piece in _crops(example, random)]
            random.shuffle(one_pass)
            pieces += one_pass[: ceil(len(one_pass) * min(1, passes - done))]
        batches = list(_grouped(pieces, stage.batch_words))
        timed += [
            ((at + random.random()) / len(batches), Batch(corpus, each)) for at, each in enumerate(batches)
        ]
    return [batch for _, batch in sorted(timed, key=lambda pair: pair[0])]


def _crops(example: Example, random: Random) -> Iterator[tuple[Example, int, int]]:
    bounds = example.passage.sentence_bounds()
    first = 0
    while first < len(example):
        _, fewest, most = random.choices(_CROPS, [share for share, _, _ in _CROPS])[0]
        wanted = first + random.randint(fewest, most)
        whole = len(example) - wanted < 150
        end = len(example) if whole else min(int(bounds[bounds.searchsorted(wanted)]), wanted + 200)
        yield example, first, end
        first = end


def _grouped(pieces: list[tuple[Example, int, int]], words: int) -> Iterator[list[tuple[Example, int, int]]]:
    group, size = [], 0
    for piece in pieces:
        group.append(piece)
        size += piece[2] - piece[1]
        if size >= words:
            yield group
            group, size = [], 0
    if group:
        yield group
