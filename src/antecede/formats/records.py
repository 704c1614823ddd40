"""Our own JSON: one object for each document."""

import json

from antecede.document import Document, Mention
from antecede.formats.chunks import Chunk
from antecede.formats.layout import group_entities


def parse(chunk: Chunk) -> Document:
    record = json.loads(chunk.content)
    text = record.pop("text")
    entities = group_entities(
        (index, Mention(each["start"], each["end"], text[each["start"] : each["end"]]))
        for index, entity in enumerate(record.pop("entities", ()))
        for each in entity["mentions"]
    )
    return Document(text, record.pop("id", None), entities, extra=record)
