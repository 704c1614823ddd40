"""Speakers of transcripts whose lines begin "Name: "."""

import re
from collections import Counter

from antecede.document import Turn

_NAME = r"[^\W\d_][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,3}"
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
LABEL = re.compile(
    rf"(?:^|(?<=\r))[ \t\ufeff]{{0,8}}(?:{_TIME} )?[*_]{{0,2}}(?P<name>{_NAME})"
    rf"(?: {_TIME})?[*_]{{0,2}}:[*_]{{0,2}}\s",
    re.MULTILINE,
)
_FIELD_NAMES = (
    "note notes warning example tip source subject from to cc date title author summary step figure table "
    "chapter section error update edit ps p.s. location time address phone email name"
)
_FIELDS = frozenset(_FIELD_NAMES.split())
_PERSONAL = re.compile(r"\b(?:i|me|my|you|your)\b", re.IGNORECASE)


def find_speakers(text: str) -> tuple[Turn, ...]:
    """Each turn starts at its label. A text that is not a transcript has none."""
    labels = [match for match in LABEL.finditer(text) if _could_be_speaker(match["name"])]
    counts = Counter(match["name"].casefold() for match in labels)
    ends = [*(match.start() for match in labels[1:]), len(text)]
    # Labels in ordinary prose are few and far apart.
    if len(counts) < 2 or labels[-1].start() - labels[0].start() > 3000 * (len(labels) - 1):
        return ()
    if len(counts) == len(labels) and not _PERSONAL.search(text, labels[0].start()):
        return ()
    return tuple(Turn(match.start(), end, match["name"]) for match, end in zip(labels, ends, strict=True))


def _could_be_speaker(name: str) -> bool:
    words = name.split()
    return words[0].lower() not in _FIELDS and (len(words) == 1 or not words[-1].islower())
