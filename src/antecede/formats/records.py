"""Our own JSON: one object for each document."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, get_args

from antecede.document import (
    MAX_CHARACTERS,
    Candidate,
    Document,
    Entity,
    Link,
    Mention,
    MentionKind,
    Origin,
    Span,
    Token,
    Tree,
    Turn,
)
from antecede.errors import InputError
from antecede.formats import e2e
from antecede.formats.chunks import Chunk
from antecede.formats.files import TOO_LONG
from antecede.formats.json_text import dump_record, load_record
from antecede.formats.layout import reading_order
from antecede.formats.trees import MAX_DEPTH, assemble, walk
from antecede.formats.writing import origin_in

FORMAT_VERSION = 1
Record = dict[str, Any]
_KINDS = get_args(MentionKind)
# A key holds one of our layers if it is a list of objects with this field. Otherwise it is the user's own.
_LAYERS = {
    "entities": "mentions",
    "links": "anaphor",
    "tokens": "start",
    "sentences": "start",
    "speakers": "speaker",
    "mentions": "start",
    "trees": "nodes",
}
_GIVEN_LAYERS = ("tokens", "sentences", "speakers", "mentions")


def _typed(item: Mapping[str, Any], key: str, kind: type | tuple[type, ...], default: Any = None) -> Any:
    value = item.get(key)
    if value is None:
        return default
    if not isinstance(value, kind):
        raise InputError(f'"{key}" can\'t be {value!r:.40}')
    return value


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text

    def span(self, item: Any) -> Span:
        start, end = (item.get("start"), item.get("end")) if isinstance(item, dict) else (None, None)
        if type(start) is not int or type(end) is not int:
            raise InputError(f'{item!r:.60} should have whole numbers for "start" and "end"')
        if not 0 <= start < end <= len(self.text):
            raise InputError(f"{start} to {end} is not a span of the text's {len(self.text)} characters")
        return Span(start, end)

    def optional_span(self, item: Record, key: str) -> Span | None:
        return self.span(item[key]) if isinstance(item.get(key), dict) else None

    def mention(self, item: Any) -> Mention:
        start, end = self.span(item)
        if len(item) == 2:
            return Mention(start, end, self.text[start:end])
        return Mention(
            start,
            end,
            self.text[start:end],
            item["kind"] if item.get("kind") in _KINDS else None,
            self.optional_span(item, "head"),
            self.optional_span(item, "minimum"),
            tuple(map(self.span, _typed(item, "pieces", list, ()))),
            _typed(item, "link_type", str),
            _typed(item, "optional", bool, False),
        )

    def entities(self, items: list[Record]) -> tuple[Entity, ...]:
        entities = []
        for item in items:
            if mentions := sorted(map(self.mention, _typed(item, "mentions", list, ())), key=reading_order):
                entities.append(Entity(tuple(mentions), _typed(item, "name", str), _typed(item, "type", str)))
        return tuple(entities)

    def candidate(self, item: Any) -> Candidate:
        if not isinstance(item, dict):
            raise InputError(f"a candidate can't be {item!r:.40}")
        factors = []
        for factor in _typed(item, "factors", list, ()):
            match factor:
                case [str(name), int() | float() | None as value]:
                    factors.append((name, math.nan if value is None else value))
                case _:
                    raise InputError(f"a factor should be a name and a number, not {factor!r:.40}")
        score = _typed(item, "score", (int, float), math.nan)
        return Candidate(self.span(item) if "start" in item else None, score, tuple(factors))

    def links(self, items: list[Record]) -> tuple[Link, ...]:
        return tuple(
            Link(
                self.span(item["anaphor"]),
                self.span(item.get("antecedent")),
                _typed(item, "confidence", (int, float), 1.0),
                _typed(item, "rule", str, ""),
                tuple(map(self.candidate, _typed(item, "candidates", list, ()))),
            )
            for item in items
        )

    def _ordered(self, items: list[Record], layer: str) -> list[Span]:
        spans = list(map(self.span, items))
        for before, after in pairwise(spans):
            if after.start < before.end:
                raise InputError(f"{layer} overlap or are out of order at offset {after.start}")
        return spans

    def tokens(self, items: list[Record]) -> tuple[Token, ...]:
        tokens = tuple(
            Token(
                *span, _typed(item, "tag", str), _typed(item, "governor", int), _typed(item, "relation", str)
            )
            for span, item in zip(self._ordered(items, "tokens"), items, strict=True)
        )
        if not all(0 <= (token.governor or 0) < len(tokens) for token in tokens):
            raise InputError('a "governor" is not the index of a token')
        return tokens

    def sentences(self, items: list[Record]) -> tuple[Span, ...]:
        return tuple(self._ordered(items, "sentences"))

    def speakers(self, items: list[Record]) -> tuple[Turn, ...]:
        spans = self._ordered(items, "speakers")
        turns = zip(spans, (item["speaker"] for item in items), strict=True)
        return tuple(Turn(*span, str(speaker)) for span, speaker in turns if speaker is not None)

    def mentions(self, items: list[Record]) -> tuple[Mention, ...]:
        return tuple(map(self.mention, items))

    def trees(self, items: list[Record]) -> tuple[Tree, ...]:
        nodes = []
        for item in items:
            depths: list[int] = []
            for node in _typed(item, "nodes", list, ()):
                match node:
                    case [str(label), start, end, int(children)] if 0 <= children <= len(depths):
                        nodes.append((label, *self.span({"start": start, "end": end}), children))
                        cut = len(depths) - children
                        depths[cut:] = [1 + max(depths[cut:], default=0)]
                    case _:
                        raise InputError(f"broken tree: {node!r:.60} is not a node")
                if depths[-1] > MAX_DEPTH:
                    raise InputError(f"a tree is nested more than {MAX_DEPTH:,} deep")
            if len(depths) != 1:
                raise InputError("broken tree: it should have one root")
        return assemble(nodes)


def _holds(layer: str, value: object) -> bool:
    if not isinstance(value, list) or (not value and layer != "entities"):
        return False
    if layer in _GIVEN_LAYERS and not all(
        isinstance(item, dict) and type(item.get("start")) is int for item in value
    ):
        return False
    return all(isinstance(item, dict) and _LAYERS[layer] in item for item in value)


def _spelling(record: Mapping[str, Any], key: str) -> str:
    return key if key in record else next((each for each in record if each.strip().lower() == key), key)


def document_from_record(record: Mapping[str, Any]) -> Document:
    extra = dict(record)
    if (key := _spelling(extra, "text")) not in extra:
        raise InputError(f'the record has no "text"; its keys are {list(extra)!r:.100}')
    if not isinstance(text := extra.pop(key), str):
        raise InputError(f'"text" should be a string, not {json.dumps(text, default=repr):.40}')
    if len(text) > MAX_CHARACTERS:
        raise InputError(TOO_LONG)
    key = _spelling(extra, "id")
    name = extra.pop(key, None) if type(extra.get(key)) in (str, int, type(None)) else None
    version = extra.pop("antecede_format", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise InputError(f"the record has format {version!r:.20}, from a newer antecede; upgrade to read it")
    reader, layers = _Reader(text), {}
    for layer in _LAYERS:
        key = f"antecede_{layer}" if f"antecede_{layer}" in extra else layer
        if _holds(layer, extra.get(key)):
            layers[layer] = getattr(reader, layer)(extra.pop(key))
    return Document(text, name, extra=extra, **layers)


def _span(span: Span | Mention | Token | Turn | None) -> Record | None:
    return None if span is None else {"start": span.start, "end": span.end}


def _filled(span: Span | Mention | Token | Turn | None, **fields: object) -> Record:
    return (_span(span) or {}) | {key: value for key, value in fields.items() if value not in (None, "", [])}


def _number(value: float) -> float | None:
    return float(f"{value:.6g}") if math.isfinite(value) else None


def _mention(mention: Mention, text: str) -> Record:
    return _filled(
        mention,
        text=text[mention.start : mention.end],
        kind=mention.kind,
        head=_span(mention.head),
        minimum=_span(mention.minimum),
        pieces=list(map(_span, mention.pieces)),
        link_type=mention.link_type,
        optional=mention.optional or None,
    )


def _link(link: Link) -> Record:
    candidates = [
        _filled(each.span, score=_number(each.score), factors=[[k, _number(v)] for k, v in each.factors])
        for each in link.candidates
    ]
    ends = {"anaphor": _span(link.anaphor), "antecedent": _span(link.antecedent)}
    return ends | _filled(None, confidence=_number(link.confidence), rule=link.rule, candidates=candidates)


def _tree(root: Tree) -> Record:
    nodes = (tree for tree, entering in walk([root]) if not entering)
    return {"nodes": [[tree.label, tree.start, tree.end, len(tree.children)] for tree in nodes]}


def _as_given(document: Document) -> Record:
    """The caller's own layers, with any fields of theirs, as long as nothing has changed them."""
    if not (origin := origin_in(document, "json")):
        return {}
    record = json.loads(origin.content)
    before = document_from_record(record)
    return {
        layer: record[layer]
        for layer in _GIVEN_LAYERS
        if _holds(layer, record.get(layer)) and getattr(before, layer) == getattr(document, layer)
    }


def document_to_record(document: Document) -> Record:
    text, extra = document.text, dict(document.extra)
    for key in ("text", "entities"):
        if key in extra:
            extra[f"input_{key}"] = extra.pop(key)
    entities = [
        {
            "name": entity.name,
            "type": entity.type,
            "mentions": [_mention(each, text) for each in entity.mentions],
        }
        for entity in document.entities
    ]
    record = {"id": document.id, "text": text, **extra, "entities": entities}
    writers: dict[str, Callable[[Any], object]] = {
        "links": _link,
        "tokens": lambda each: _filled(each, tag=each.tag, governor=each.governor, relation=each.relation),
        "sentences": _span,
        "speakers": lambda turn: {**_filled(turn), "speaker": turn.speaker},
        "mentions": lambda mention: _mention(mention, text),
        "trees": _tree,
    }
    given = _as_given(document)
    for layer, write in writers.items():
        if items := getattr(document, layer):
            record[f"antecede_{layer}" if layer in extra else layer] = given.get(layer) or list(
                map(write, items)
            )
    return record | {"antecede_format": FORMAT_VERSION}


def parse(chunk: Chunk) -> Document:
    record = load_record(chunk)
    if "text" not in record and "doc_key" in record and "sentences" in record:
        return e2e.parse(chunk)  # such files often end in .jsonl too
    try:
        document = document_from_record(record)
    except InputError as error:
        raise chunk.error(error.cause) from None
    if not any(getattr(document, layer) for layer in _GIVEN_LAYERS):
        return document
    origin = Origin("json", chunk.content, document.text, document.tokens, document.entities)
    return replace(document, origin=origin)


def render(document: Document) -> str:
    return dump_record(document_to_record(document))
