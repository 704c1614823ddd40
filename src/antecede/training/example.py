"""A passage with its labels. Labels sit on words, so an example can be cut or edited word by word."""

from dataclasses import dataclass, replace

import numpy as np

from antecede.document import Document, Mention
from antecede.network.passage import Array, Passage, assign_heads, read_passage

UNKNOWN = -1
LONGEST_CONSTITUENT = 72
# A mention's labels sit on its head word.
LABELS = np.dtype(
    [
        ("mention", np.float32),  # the probability that the word heads one
        ("back", np.int16),  # words from the head to the mention's first word
        ("on", np.int16),  # and to its last
        ("type", np.int8),
        ("kind", np.int8),
        ("entity", np.int32),
        ("weight", np.float32),  # the probability that it refers back to its own entity
        ("rival", np.int32),  # the likeliest other entity, in a teacher's labels
        ("rival_weight", np.float32),
    ]
)
SYNTAX = np.dtype(
    [
        ("tag", np.int8),
        ("reach", np.int16),  # words from this one to the end of its sentence, both included
        ("constituents", np.uint8, LONGEST_CONSTITUENT),  # the label of each span that starts here
    ]
)


@dataclass(frozen=True, slots=True)
class Example:
    passage: Passage
    labels: Array
    scheme: int = 0  # any but 0 marks only some mentions, and the unmarked are left out of the loss
    syntax: Array | None = None

    def __len__(self) -> int:
        return len(self.passage)

    def take(self, indices: Array) -> "Example":
        old = self.passage
        arrays = ("starts", "ends", "sentence", "paragraph", "quotation", "speaker")
        words = [old.words[index] for index in indices.tolist()]
        passage = replace(old, words=words, **{name: getattr(old, name)[indices] for name in arrays})
        syntax = None if self.syntax is None else self.syntax[indices]
        return Example(passage, self.labels[indices], self.scheme, syntax)

    def edited(self, **changes: object) -> "Example":
        return replace(self, passage=replace(self.passage, **changes))  # type: ignore[arg-type]


def blank_labels(words: int) -> Array:
    labels = np.full(words, UNKNOWN, LABELS)
    labels["weight"] = labels["rival_weight"] = 0
    return labels


def numbered_mentions(document: Document) -> list[tuple[int, Mention]]:
    """Each mention with its entity's number, shortest first, so that inner ones keep their heads."""
    pairs = (
        (number, mention) for number, entity in enumerate(document.entities) for mention in entity.mentions
    )
    return sorted(pairs, key=lambda pair: pair[1].end - pair[1].start)


def mark(labels: Array, head: int, first: int, last: int, entity: int) -> None:
    """Labels a mention at its head or, if another mention has that word, at the nearest free one."""
    free = first + np.flatnonzero(labels["entity"][first : last + 1] == UNKNOWN)
    if len(free):
        head = int(free[np.abs(free - head).argmin()])
        for field, value in (("back", head - first), ("on", last - head), ("entity", entity), ("weight", 1)):
            labels[field][head] = value


def from_spans(document: Document, scheme: int) -> Example:
    """From a document whose mentions have no parse to find their heads by."""
    passage = read_passage(document)
    labels = blank_labels(len(passage))
    mentions = numbered_mentions(document)
    for head, (index, first, last) in assign_heads(
        passage, [mention.span for _, mention in mentions]
    ).items():
        mark(labels, head, first, last, mentions[index][0])
    if scheme:
        labels["back"] = labels["on"] = UNKNOWN
    else:
        labels["mention"][labels["entity"] != UNKNOWN] = 1
    return Example(passage, labels, scheme)
