"""Where a response departs from its key."""

from collections.abc import Iterator
from dataclasses import dataclass

from antecede.document import Mention
from antecede.scoring.matching import Matched

Parts = list[list[Mention]]  # one entity as the other side divides it, largest part first


@dataclass(frozen=True, slots=True)
class Differences:
    """Missed mentions are the key's. All the others are the response's."""

    missed: list[tuple[Mention, int]]  # each with the index of its entity in the key
    spurious: list[Mention]
    split: list[Parts]
    merged: list[Parts]


def _divided(
    entities: list[dict[int, Mention]], other_side: dict[int, int], found: dict[int, Mention]
) -> Iterator[Parts]:
    for entity in entities:
        parts: dict[int, list[Mention]] = {}
        for number in entity:
            if number in other_side:
                parts.setdefault(other_side[number], []).append(found[number])
        if len(parts) > 1:
            yield sorted(parts.values(), key=len, reverse=True)


def differences(matched: Matched) -> Differences:
    in_key, in_response = matched.key_entity_of(), matched.response_entity_of()
    found = {number: mention for entity in matched.response for number, mention in entity.items()}
    return Differences(
        [(matched.key[entity][number], entity) for number, entity in in_key.items() if number not in found],
        [mention for number, mention in found.items() if number not in in_key],
        list(_divided(matched.key, in_response, found)),
        list(_divided(matched.response, in_key, found)),
    )
