"""The stretch of a file that holds one document, before it is parsed."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath

from antecede.document import Document, Origin
from antecede.errors import InputError, InputWarning


@dataclass(frozen=True, slots=True)
class Chunk:
    content: str
    source: str
    line: int = 1  # of the content's first line
    header: str = ""

    def error(self, cause: str, row: int = 0) -> InputError:
        return InputError(cause, self.source, self.line + row)

    def warn(self, cause: str, row: int) -> None:
        warnings.warn(InputWarning(cause, self.source, self.line + row), stacklevel=2)

    def row_at(self, offset: int) -> int:
        return self.content.count("\n", 0, offset)

    def finish(self, document: Document, format: str) -> Document:
        """Attach the origin, and name a nameless document after its file."""
        named = document.id is not None
        origin = Origin(
            format, self.content, document.text, document.tokens, document.entities, named, self.header
        )
        stem = PurePath(self.source.removesuffix(".gz")).stem
        name = stem if self.line == 1 else f"{stem}:{self.line}"
        return replace(document, id=document.id if named else name, origin=origin)


def split_lines(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    """One chunk for each line that is not blank."""
    return (Chunk(line, source, number) for number, line in enumerate(lines, 1) if line.strip())


def origin_in(document: Document, format: str) -> Origin | None:
    """The document's origin, if it has this format and still describes the same text."""
    origin = document.origin
    return origin if origin and origin.format == format and origin.text == document.text else None
