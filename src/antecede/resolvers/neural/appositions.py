"""Makes "her brother, Daniel" one mention, though the network finds a head in each half."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from antecede.english.inflection import may_be_plural
from antecede.network.attributes import ENTITY_TYPES
from antecede.network.passage import Passage
from antecede.resolvers.neural.candidates import Choices
from antecede.resolvers.neural.mentions import DESCRIPTION, NAME, Mentions

_PERSON = ENTITY_TYPES.index("person")
_OPENINGS = frozenset(",(")
_CLOSINGS = _OPENINGS | {")", ".", ";", ":", "--", "—", "–"}
_JOINERS = frozenset(("and", "or", "&"))
_OTHER_HALF = {NAME: DESCRIPTION, DESCRIPTION: NAME}
_MOST_BETWEEN = 4  # mentions between the two heads, as "Iran" is in "the leader of Iran, Ali Khamenei"


def fuse_appositions(
    passage: Passage, mentions: Mentions, choices: Sequence[Choices]
) -> tuple[Mentions, list[Choices]]:
    """The first half takes the second's words, links and name. The second is left without any links."""
    first_half = {second: first for first, second in _appositions(passage, mentions)}
    fused = list(choices)
    if not first_half:
        return mentions, fused
    lasts, spans, named_by = mentions.lasts.copy(), mentions.spans.copy(), mentions.named_by.copy()
    for second, first in first_half.items():
        lasts[first], spans[first, 1] = max(lasts[[first, second]]), max(spans[[first, second], 1])
        if mentions.kinds[second] == NAME:
            named_by[first] = second
        earlier = [pair for pair in choices[second].antecedents if pair[0] < first]
        none = 1 - sum(probability for _, probability in earlier)
        if mentions.kinds[second] == NAME and none < choices[first].none:
            fused[first] = Choices(first, none, earlier)
        fused[second] = Choices(second, 1.0, [])
    for each in fused:
        if any(antecedent in first_half for antecedent, _ in each.antecedents):
            totals: dict[int, float] = {}
            for antecedent, probability in each.antecedents:
                antecedent = first_half.get(antecedent, antecedent)
                totals[antecedent] = totals.get(antecedent, 0) + probability
            fused[each.mention] = each._replace(antecedents=list(totals.items()))
    return replace(mentions, lasts=lasts, spans=spans, named_by=named_by), fused


def _appositions(passage: Passage, mentions: Mentions) -> Iterator[tuple[int, int]]:
    """Pairs of a name and a description, in either order. No mention is in two."""
    words = [*passage.words, ".", "."]
    heads, firsts, lasts = mentions.heads.tolist(), mentions.firsts.tolist(), mentions.lasts.tolist()
    kinds, types = mentions.kinds.tolist(), mentions.types.tolist()

    def apposed(first: int, second: int) -> bool:
        start, end = firsts[second], lasts[second] + 1
        noun = words[heads[first if kinds[first] == DESCRIPTION else second]]
        if start <= heads[first] or may_be_plural(noun):  # "two sons, Al and Bo"
            return False
        if words[heads[first]] in _JOINERS or words[heads[second]] in _JOINERS:
            return False
        parted = words[start - 1] in _OPENINGS
        alike = types[first] == types[second]
        if lasts[first] >= heads[second]:  # the network has taken it in already
            closed = end > lasts[first] or words[end] in _CLOSINGS
            if start - parted == heads[first] + 1:
                return closed and (alike or kinds[second] == NAME)
            only = not _OPENINGS.intersection(words[heads[first] : start - 1])
            return closed and parted and only and alike and types[first] == _PERSON
        listed = words[end] == "," and words[end + 1] in _JOINERS
        return (
            start - parted == lasts[first] + 1
            and alike
            and types[first] == _PERSON
            and passage.sentence[start] == passage.sentence[heads[first]]
            and not passage.quotation[start]  # "Ask the doctor, Tom."
            and (words[end] in _CLOSINGS and not listed if parted else kinds[second] == NAME)
        )

    taken, extents = -1, set(zip(firsts, lasts, strict=True))
    for second, kind in enumerate(kinds):
        if kind not in _OTHER_HALF:
            continue
        for first in range(second - 1, max(taken, second - 2 - _MOST_BETWEEN), -1):
            if kinds[first] != _OTHER_HALF[kind] or firsts[second] > lasts[first] + 2:
                continue
            repeats = lasts[second] > lasts[first] and (firsts[first], lasts[second]) in extents
            if not repeats and apposed(first, second):
                yield first, second
                taken = second
                break
