"""The stretch of a file that holds one document, before it is parsed."""

import warnings
from dataclasses import dataclass, replace
from pathlib import PurePath

from antecede.document import Document, Origin
from antecede.errors import InputError, InputWarning


@dataclass(frozen=True, slots=True)
class Chunk:
    content: str
    source: str
    line: int = 1  # of the content's first line
    header: str = ""  # a declaration earlier in the file that the content relies on
    format: str = ""
    fault: str = ""  # why the content could not be read

    def error(self, cause: str, row: int = 0) -> InputError:
        return InputError(cause, self.source, self.line + row)

    def warn(self, cause: str, row: int) -> None:
        warnings.warn(InputWarning(cause, self.source, self.line + row), stacklevel=2)

    def finish(self, document: Document, format: str) -> Document:
        """Attach the origin, and name a nameless document after its file."""
        named = document.id is not None
        origin = Origin(
            format, self.content, document.text, document.tokens, document.entities, named, self.header
        )
        stem = PurePath(self.source.removesuffix(".gz")).stem
        name = stem if self.line == 1 else f"{stem}:{self.line}"
        return replace(document, id=document.id if named else name, origin=origin)
