"""Penn Treebank files: one document a file, with an entity as a `#number` suffix on a label."""

import re
from dataclasses import replace

from antecede.document import Document
from antecede.formats.chunks import Chunk
from antecede.formats.layout import Word, group_entities, lay_out, mention_of, unescape
from antecede.formats.trees import TreeBuilder

_PIECE = re.compile(r"\(\s*([^ \t\r\n()]*)(?:\s+([^ \t\r\n()]+)\s*\))?|\)|[^\s()]+", re.ASCII)


def _read(chunk: Chunk) -> tuple[list[Word], list[int], TreeBuilder]:
    words: list[Word] = []
    sentence_ends = []
    builder = TreeBuilder(chunk)
    row = root_row = position = 0
    for match in _PIECE.finditer(chunk.content):
        row += chunk.content.count("\n", position, match.start())
        position = match.start()
        label, form = match.groups()
        if label is not None:
            if not builder.open_nodes:
                root_row = row
            builder.open(label, len(words), row, match.start(1))
            if form is None:
                continue
            if (tag := builder.open_nodes[-1].label) != "-NONE-":
                words.append(Word(unescape(form), tag))
        elif match[0] != ")":
            raise chunk.error(f"broken tree: {match[0][:40]!r} is not a word under a tag of its own", row)
        builder.close(len(words), row)
        if not builder.open_nodes:
            sentence_ends.append(len(words))
    if builder.open_nodes:
        raise chunk.error("broken tree: the bracket that opens here is never closed", root_row)
    return words, sentence_ends, builder


def parse(chunk: Chunk) -> Document:
    words, sentence_ends, builder = _read(chunk)
    document = lay_out(words, sentence_ends)
    entities = group_entities(
        (label, mention_of(document, node.first, node.stop - 1))
        for node in builder.nodes
        for label in node.entities
    )
    return chunk.finish(replace(document, entities=entities, trees=builder.build(document.tokens)), "penn")
