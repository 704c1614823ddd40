"""Whether links are right as often as their confidence says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from antecede.document import Document, Link
from antecede.scoring import Settings
from antecede.scoring.matching import Matched, match_mentions
from antecede.scoring.pairing import on_key_text

BINS = 10


@dataclass(frozen=True, slots=True)
class Bin:
    links: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, slots=True)
class Calibration:
    """The expected calibration error, from 0 to 1, over the bins of equal width that hold a link."""

    error: float
    links: int
    bins: tuple[Bin, ...]


def judge_matched(matched: Matched, links: Sequence[Link]) -> list[bool]:
    entity_of = matched.key_entity_of()
    entity_at = {
        span: entity_of[number] for span, number in matched.response_numbers().items() if number in entity_of
    }
    return [
        link.anaphor in entity_at and entity_at[link.anaphor] == entity_at.get(link.antecedent)
        for link in links
    ]


def judge_links(key: Document, response: Document, settings: Settings | None = None) -> list[bool]:
    """For each link of the response, whether both its ends match mentions of one entity of the key."""
    response = on_key_text(key, response)
    return judge_matched(match_mentions(key, response, settings or Settings()), response.links)


def calibration(outcomes: Iterable[tuple[float, bool]]) -> Calibration:
    """From each link's confidence and whether it is right."""
    groups: dict[int, list[tuple[float, bool]]] = {}
    for confidence, right in outcomes:
        groups.setdefault(min(int(confidence * BINS), BINS - 1), []).append((confidence, right))
    bins = tuple(
        Bin(len(group), *map(fmean, zip(*group, strict=True))) for _, group in sorted(groups.items())
    )
    links = sum(each.links for each in bins)
    error = sum(each.links * abs(each.confidence - each.accuracy) for each in bins) / max(links, 1)
    return Calibration(error, links, bins)
