"""The jsonlines of e2e-coref and its descendants. Spans count words, and their ends are inclusive."""

import json
from dataclasses import replace
from typing import Any

from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.chunks import Chunk
from antecede.formats.json_text import dump_record, load_record
from antecede.formats.layout import document_from_words, group_entities, mention_of, unescape
from antecede.formats.writing import Grid, origin_in

_OWN_KEYS = ("doc_key", "sentences", "speakers", "clusters", "predicted_clusters")


def _clusters_key(record: dict[str, Any]) -> str:
    return "predicted_clusters" if "predicted_clusters" in record else "clusters"


def _rows(record: dict[str, Any], key: str, chunk: Chunk) -> list[list[Any]]:
    rows = record.get(key) or []
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise chunk.error(f'"{key}" should be a list of lists')
    return rows


def parse(chunk: Chunk) -> Document:
    record = load_record(chunk)
    if "sentences" not in record:
        raise chunk.error('an e2e record needs "sentences"')
    sentences = [
        [unescape(word) if isinstance(word, str) else word for word in sentence]
        for sentence in _rows(record, "sentences", chunk)
    ]
    speakers = [
        [None if speaker in (None, "", "-", "_") else str(speaker) for speaker in sentence]
        for sentence in _rows(record, "speakers", chunk)
    ]
    clusters = _rows(record, _clusters_key(record), chunk)
    try:
        document = document_from_words(sentences, speakers)
    except InputError as error:
        raise chunk.error(error.cause) from None
    labelled = []
    for number, cluster in enumerate(clusters):
        for span in cluster:
            match span:
                case [int(first), int(last)] if 0 <= first <= last < len(document.tokens):
                    labelled.append((number, mention_of(document, first, last)))
                case _:
                    raise chunk.error(f"{span!r:.40} is not a span of the {len(document.tokens)} words")
    name = None if record.get("doc_key") in (None, "") else str(record["doc_key"])
    extra = {key: value for key, value in record.items() if key not in _OWN_KEYS}
    return chunk.finish(replace(document, id=name, entities=group_entities(labelled), extra=extra), "e2e")


def render(document: Document) -> str:
    origin = origin_in(document, "e2e")
    grid = Grid(document, origin)
    if origin:
        record = json.loads(origin.content)
    else:
        sentences = grid.sentences
        record = {
            "doc_key": "" if document.id is None else str(document.id),
            "sentences": [[grid.word(index) for index in sentence] for sentence in sentences],
            "speakers": [[grid.speaker(index) or "-" for index in sentence] for sentence in sentences],
            **{key: value for key, value in document.extra.items() if key not in _OWN_KEYS},
        }
    clusters: dict[int, list[tuple[int, int]]] = {}
    for each in grid.placed():
        clusters.setdefault(each.entity, []).append((each.first, each.last))
    return dump_record({**record, _clusters_key(record): list(clusters.values())})
