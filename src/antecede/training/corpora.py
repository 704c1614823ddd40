"""The training splits of the labelled corpora in a data folder."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from antecede.document import Document, Entity, Mention
from antecede.formats import read_documents
from antecede.formats.gap import read_gap
from antecede.training.example import UNKNOWN, Example, from_spans

_LITBANK, _TNE, _GAP, _GICOREF = range(1, 5)


def litbank_documents(data: Path) -> Iterator[Document]:
    for name in (data / "litbank/train.ids").read_text().split():
        yield from read_documents(data / f"litbank/conll/{name}_brat.conll")


def litbank(data: Path) -> list[Example]:
    return [from_spans(document, _LITBANK) for document in litbank_documents(data)]


def gicoref_documents(data: Path) -> Iterator[Document]:
    return (replace(each, sentences=()) for each in read_documents(data / "gicoref/coref.combo.conll"))


def gicoref(data: Path) -> list[Example]:
    return [from_spans(document, _GICOREF) for document in gicoref_documents(data)]


def tne_documents(data: Path) -> Iterator[Document]:
    with gzip.open(data / "tne/train.jsonl.gz") as lines:
        yield from (_tne_document(json.loads(line)) for line in lines)


def _tne_document(record: dict[str, Any]) -> Document:
    # Titles, dates and paragraphs run together with one space between; a break of the same length parts them.
    characters = list(record["text"])
    layout = record["layout"]
    for block in (*layout["subtitles"], *layout["paragraphs"]):
        before = block["start_index"] - 1
        if 0 < before < len(characters) and characters[before] == " ":
            characters[before] = "\u2029"
    phrases = {phrase["id"]: Mention(phrase["start_index"], phrase["end_index"]) for phrase in record["nps"]}
    entities = (Entity(tuple(phrases[each] for each in chain["members"])) for chain in record["coref"])
    return Document("".join(characters), entities=tuple(entities))


def tne(data: Path) -> list[Example]:
    return [from_spans(document, _TNE) for document in tne_documents(data)]


def gap_documents(data: Path) -> Iterator[Document]:
    for row in read_gap(data / "gap/gap-development.tsv"):
        names = [(Mention(*name), right) for name, right in zip(row.names, row.answers, strict=True)]
        chain = Entity((Mention(*row.pronoun), *(name for name, right in names if right)))
        yield Document(row.text, entities=(chain, *(Entity((name,)) for name, right in names if not right)))


def gap(data: Path) -> list[Example]:
    return [_marked_sentences(from_spans(document, _GAP)) for document in gap_documents(data)]


def _marked_sentences(example: Example) -> Example:
    sentence = example.passage.sentence
    marked = sentence[example.labels["entity"] != UNKNOWN]
    return example.take(np.flatnonzero((sentence >= marked.min()) & (sentence <= marked.max())))


PARTLY_MARKED = {"litbank": litbank, "tne": tne, "gap": gap, "gicoref": gicoref}
DOCUMENTS = {
    "litbank": litbank_documents,
    "tne": tne_documents,
    "gap": gap_documents,
    "gicoref": gicoref_documents,
}
