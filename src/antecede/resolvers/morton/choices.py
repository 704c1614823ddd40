"""A decision as a list of options, and how a maximum-entropy model weighs them."""

import math
from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import repeat
from typing import NamedTuple

from antecede.resolvers.classic.phrases import Phrase

Weights = Mapping[str, float]

_BANDS = (0, 1, 2, 3, 4, 5, 5, 5, 8, 8, 8, 8, 8, 8, 8, 8, *[16] * 16, *[32] * 32)
_STRONGEST = 4


class Option(NamedTuple):
    antecedent: Phrase | None  # None: the phrase refers to nothing earlier
    rule: str
    features: Sequence[str] = ()


class Choice(NamedTuple):
    model: str | None  # None where a rule decides: its one option is taken
    options: Sequence[Option]


def band(count: int) -> int:
    """Counts and distances on a coarse scale."""
    return _BANDS[count] if count < len(_BANDS) else 64


def scores(weights: Weights, options: Sequence[Option]) -> list[float]:
    return [sum(map(weights.get, option.features, repeat(0.0))) for option in options]


def ranked(values: Sequence[float]) -> list[float]:
    """One distribution over all the options."""
    best = max(values)
    masses = [math.exp(value - best) for value in values]
    total = sum(masses)
    return [mass / total for mass in masses]


def judged_alone(values: Sequence[float]) -> list[float]:
    """For each option, the probability of "yes" in a two-way decision."""
    return [(1 + math.tanh(value / 2)) / 2 for value in values]


def strongest(weights: Weights, option: Option) -> tuple[tuple[str, float], ...]:
    known = [(feature, weights[feature]) for feature in option.features if feature in weights]
    return tuple(nlargest(_STRONGEST, known, key=lambda pair: abs(pair[1])))
