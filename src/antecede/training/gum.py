"""GUM's three layers as examples: OntoGUM's chains, GUM's own singletons and types, and the trees."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from antecede.document import Document, Mention, Tree
from antecede.formats import read_documents
from antecede.network.attributes import ENTITY_TYPES, KINDS
from antecede.network.passage import Array, Passage, read_passage
from antecede.training.example import (
    LONGEST_CONSTITUENT,
    SYNTAX,
    UNKNOWN,
    Example,
    blank_labels,
    mark,
    numbered_mentions,
)

_RAREST_LABEL = 5


@dataclass(frozen=True, slots=True)
class Gum:
    examples: list[Example]
    tags: list[str]
    constituents: list[str]  # "" first; a unary chain is one label, "S VP"


def read_gum(data: Path) -> Gum:
    def layer(name: str, ending: str) -> list[Document]:
        ids = (data / "gum/train.ids").read_text().split()
        return [next(iter(read_documents(data / "gum" / name / (each + ending)))) for each in ids]

    chains, full = layer("ontogum", ".conllu"), layer("full", ".conllu")
    spans = [list(_constituents(document)) for document in layer("trees", ".ptb")]
    counts = Counter(label for document in spans for _, _, label in document)
    constituents = ["", *sorted(label for label, count in counts.items() if count >= _RAREST_LABEL)]
    tags = sorted({token.tag for document in chains for token in document.tokens if token.tag})

    examples = []
    for document, everything, brackets in zip(chains, full, spans, strict=True):
        # Train on the words and sentences that our own rules find, as users' text will have them.
        passage = read_passage(replace(document, tokens=(), sentences=()))
        syntax = _syntax(passage, document, brackets, tags, constituents)
        examples.append(Example(passage, _labels(passage, document, everything), syntax=syntax))
    return Gum(examples, tags, constituents)


def _labels(passage: Passage, chains: Document, full: Document) -> Array:
    labels = blank_labels(len(passage))
    starts = np.array([token.start for token in chains.tokens])

    def locate(mention: Mention, document: Document, offsets: Array) -> tuple[int, int, int, str]:
        first, end = offsets.searchsorted((mention.start, mention.end))
        head, kind = _head(document, range(first, end))
        tokens = chains.tokens
        word = passage.word_range(tokens[head].start, tokens[head].end)[1]
        return word, *passage.word_range(tokens[first].start, tokens[end - 1].end), kind

    for entity, mention in numbered_mentions(chains):
        head, first, last, kind = locate(mention, chains, starts)
        if first <= head <= last:
            mark(labels, head, first, last, entity)
            labels["kind"][head] = KINDS.index(kind)
    full_starts = np.array([token.start for token in full.tokens])
    for entity, mention in numbered_mentions(full):
        head, first, last, kind = locate(mention, full, full_starts)
        if first <= head <= last and labels["type"][head] == UNKNOWN:
            labels["type"][head] = ENTITY_TYPES.index(full.entities[entity].type or "abstract")
            if labels["back"][head] == UNKNOWN:
                labels["back"][head], labels["on"][head] = head - first, last - head
                labels["kind"][head] = KINDS.index(kind)
    labels["mention"] = labels["back"] != UNKNOWN
    return labels


def _head(document: Document, span: range) -> tuple[int, str]:
    """A mention's head token and kind. A name's head is its last word, and a coordination's its "and"."""
    tokens = document.tokens

    def dependents(governor: int, relation: str) -> list[int]:
        return [
            i
            for i in span
            if tokens[i].governor == governor and (tokens[i].relation or "").startswith(relation)
        ]

    roots = [i for i in span if tokens[i].governor not in span and tokens[i].relation != "punct"]
    head = max(roots, key=lambda i: (tokens[i].tag or "").startswith(("NN", "PRP")), default=span[0])
    tag = tokens[head].tag or ""
    kind = "name" if tag.startswith("NNP") else "description" if tag.startswith("NN") else "other"
    joiners = [joiner for conjunct in dependents(head, "conj") for joiner in dependents(conjunct, "cc")]
    if joiners:
        return joiners[-1], "description" if tag.startswith("PRP") else kind
    return max(head, *dependents(head, "flat"), head), "pronoun" if tag.startswith("PRP") else kind


def _constituents(document: Document) -> Iterator[tuple[int, int, str]]:
    """The first token, last token and label of each bracket."""
    first_token = {token.start: index for index, token in enumerate(document.tokens)}
    last_token = {token.end: index for index, token in enumerate(document.tokens)}
    pending: list[Tree] = list(document.trees)
    while pending:
        node = pending.pop()
        chain = [node]
        while len(chain[-1].children) == 1:
            chain.append(chain[-1].children[0])
        pending += chain[-1].children
        labels = [each.label.split("-")[0] for each in chain if each.children and each.label != "ROOT"]
        if labels:
            yield first_token[node.start], last_token[node.end], " ".join(labels)


def _syntax(
    passage: Passage,
    document: Document,
    brackets: list[tuple[int, int, str]],
    tags: list[str],
    labels: list[str],
) -> Array:
    syntax = np.zeros(len(passage), SYNTAX)
    syntax["tag"] = UNKNOWN
    words = [passage.word_range(token.start, token.end) for token in document.tokens]
    for token, (first, last) in zip(document.tokens, words, strict=True):
        if token.tag:
            syntax["tag"][first : last + 1] = tags.index(token.tag)
    for sentence in document.sentences:
        first, last = passage.word_range(*sentence)
        syntax["reach"][first : last + 1] = np.arange(last - first + 1, 0, -1)
    for first_token, last_token, label in brackets:
        first, last = words[first_token][0], words[last_token][1]
        if label in labels and 0 <= last - first < LONGEST_CONSTITUENT:
            syntax["constituents"][first, last - first] = labels.index(label)
    return syntax
