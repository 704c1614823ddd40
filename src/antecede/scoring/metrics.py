"""The metrics, over plain sets. All are worked out from one sparse table of overlaps between entities."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from antecede.scoring.assignment import best_pairing

Clusters = Sequence[Collection[Hashable]]
CONLL_METRICS = ("muc", "bcub", "ceafe")


@dataclass(frozen=True, slots=True)
class Counts:
    """Numerators and denominators, which add up over documents. Ratios run from 0 to 1."""

    recalled: float = 0.0
    in_key: float = 0.0
    correct: float = 0.0
    in_response: float = 0.0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recalled + other.recalled,
            self.in_key + other.in_key,
            self.correct + other.correct,
            self.in_response + other.in_response,
        )

    @property
    def recall(self) -> float:
        return self.recalled / self.in_key if self.in_key else 0.0

    @property
    def precision(self) -> float:
        return self.correct / self.in_response if self.in_response else 0.0

    @property
    def f1(self) -> float:
        recall, precision = self.recall, self.precision
        return 2 * recall * precision / (recall + precision) if recall + precision else 0.0


@dataclass(frozen=True, slots=True)
class Overlaps:
    keys: list[int]  # the size of each entity
    responses: list[int]
    shared: Mapping[tuple[int, int], int]  # mentions in common, for the pairs of entities that have any

    @classmethod
    def between(cls, key: Clusters, response: Clusters) -> "Overlaps":
        """A mention that one side puts in several entities stays in the first."""
        in_key, in_response = _entity_of_each(key), _entity_of_each(response)
        shared = Counter(
            (entity, in_response[mention]) for mention, entity in in_key.items() if mention in in_response
        )
        return cls(
            list(Counter(in_key.values()).values()), list(Counter(in_response.values()).values()), shared
        )


def _entity_of_each(clusters: Clusters) -> dict[Hashable, int]:
    entity_of: dict[Hashable, int] = {}
    entity = 0
    for cluster in clusters:
        before = len(entity_of)
        for mention in cluster:
            entity_of.setdefault(mention, entity)
        entity += len(entity_of) > before
    return entity_of


def _pairs(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) // 2 for size in sizes)


def mentions(table: Overlaps) -> Counts:
    found = sum(table.shared.values())
    return Counts(found, sum(table.keys), found, sum(table.responses))


def muc(table: Overlaps) -> Counts:
    """Vilain et al. (1995)."""
    links = sum(table.shared.values()) - len(table.shared)
    return Counts(
        links, sum(table.keys) - len(table.keys), links, sum(table.responses) - len(table.responses)
    )


def b_cubed(table: Overlaps) -> Counts:
    """Bagga and Baldwin (1998), with unmatched mentions as in Pradhan et al. (2014)."""
    recalled = sum(count * count / table.keys[key] for (key, _), count in table.shared.items())
    correct = sum(count * count / table.responses[other] for (_, other), count in table.shared.items())
    return Counts(recalled, sum(table.keys), correct, sum(table.responses))


def ceaf_m(table: Overlaps) -> Counts:
    """Luo (2005), with similarity φ3."""
    total = sum(table.shared[pair] for pair in best_pairing(table.shared))
    return Counts(total, sum(table.keys), total, sum(table.responses))


def ceaf_e(table: Overlaps) -> Counts:
    """Luo (2005), with similarity φ4."""
    similarity = {
        (key, response): 2 * count / (table.keys[key] + table.responses[response])
        for (key, response), count in table.shared.items()
    }
    total = sum(similarity[pair] for pair in best_pairing(similarity))
    return Counts(total, len(table.keys), total, len(table.responses))


def lea(table: Overlaps) -> Counts:
    """Moosavi and Strube (2016). A singleton has one link, to itself."""
    recalled = correct = 0.0
    for (key, response), count in table.shared.items():
        key_size, response_size = table.keys[key], table.responses[response]
        if count > 1:
            recalled += count * (count - 1) / (key_size - 1)
            correct += count * (count - 1) / (response_size - 1)
        elif key_size == response_size == 1:
            recalled += 1
            correct += 1
    return Counts(recalled, sum(table.keys), correct, sum(table.responses))


def blanc_links(table: Overlaps) -> Counts:
    """The coreference half of BLANC (Luo et al., 2014)."""
    right = _pairs(table.shared.values())
    return Counts(right, _pairs(table.keys), right, _pairs(table.responses))


def blanc_non_links(table: Overlaps) -> Counts:
    """The other half, counted by inclusion and exclusion, as listing the pairs would be quadratic."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (key, response), count in table.shared.items():
        by_key[key] += count
        by_response[response] += count
    linked = _pairs(by_key.values()) + _pairs(by_response.values()) - _pairs(table.shared.values())
    right = _pairs([by_key.total()]) - linked
    in_key, in_response = (_pairs([sum(sizes)]) - _pairs(sizes) for sizes in (table.keys, table.responses))
    return Counts(right, in_key, right, in_response)


METRICS: dict[str, Callable[[Overlaps], Counts]] = {
    "mentions": mentions,
    "muc": muc,
    "bcub": b_cubed,
    "ceafm": ceaf_m,
    "ceafe": ceaf_e,
    "lea": lea,
    "blanc_links": blanc_links,
    "blanc_non_links": blanc_non_links,
}
