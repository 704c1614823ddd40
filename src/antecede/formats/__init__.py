"""Files in the formats of the field, read and written through `Document`."""

import os
from collections.abc import Iterator

from antecede.document import Document
from antecede.formats import conll, conllu, penn, records
from antecede.formats.chunks import Chunk, split_lines
from antecede.formats.files import read_lines
from antecede.formats.gap import GapRow, read_gap

__all__ = ["GapRow", "read_documents", "read_gap"]


def read_documents(path: str | os.PathLike[str], format: str | None = None) -> Iterator[Document]:
    source, lines = str(path), read_lines(path)
    format = format or source.removesuffix(".gz").rpartition(".")[2]
    if format == "conllu":
        return map(conllu.parse, conllu.split(lines, source))
    if format.endswith("conll"):
        return map(conll.parse, conll.split(lines, source))
    if format in ("ptb", "penn"):
        return iter([penn.parse(Chunk("".join(lines), source))])
    return map(records.parse, split_lines(lines, source))
