"""From the command's arguments to the files that it reads and writes."""

from __future__ import annotations

import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, cast

from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.resolvers.hints import Hint


@dataclass(frozen=True, slots=True)
class Source:
    path: Path | None  # None is standard input
    format: str
    folder: Path | None = None  # the argument that it was found in

    @property
    def name(self) -> str:
        return "-" if self.path is None else str(self.path)

    def status(self) -> os.stat_result | None:
        """None for what is missing or can be read only once."""
        with suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno()) if self.path is None else self.path.stat()
            if stat.S_ISREG(status.st_mode):
                return status
        return None

    def output_in(self, folder: Path, ending: str) -> Path:
        if self.path is None:
            raise InputError("standard input has no name to give a file: name a file with --output")
        relative = self.path.relative_to(self.folder or self.path.parent)
        if relative.suffix.lower() == ".gz":
            relative = relative.with_suffix("")
        return folder / relative.with_suffix(ending)


def find_sources(arguments: Sequence[Path] | None, source_format: str | None) -> list[Source]:
    from antecede.formats import FORMATS, format_of

    if source_format is not None and source_format not in FORMATS:
        raise InputError(f"--from takes {', '.join(FORMATS)}, not {source_format!r}")
    if not arguments and sys.stdin.isatty():
        raise InputError("name a file or a folder, or pipe text in")
    sources = []
    for path in arguments or [Path("-")]:
        if str(path) == "-":
            sources.append(Source(None, source_format or _piped_format()))
        elif not path.is_dir():
            sources.append(Source(path, source_format or format_of(path) or "text"))
        else:
            found = [(file, source_format or format_of(file)) for file in _files_in(path)]
            if not any(format for _, format in found):
                raise InputError("no file here has an ending that antecede knows: try --from", str(path))
            sources += [Source(file, format, path) for file, format in found if format]
    return sources


def _piped_format() -> str:
    """A pipe has no ending to go by, and no English text opens as a JSON object does."""
    opening = cast(BufferedReader, sys.stdin.buffer).peek(64)[:64]
    opening = bytes(byte for byte in opening if 0 < byte < 128)  # the same in every encoding that we read
    if re.match(rb'\s*\{ *"', opening):
        return "jsonl"
    return "json" if re.match(rb'\s*\[?\s*\{\s*"', opening) else "text"


def read_hints(path: Path) -> tuple[Hint, ...]:
    from antecede.formats import decode
    from antecede.resolvers.hints import as_hints

    try:
        entries = json.loads(decode(path.read_bytes(), str(path)))
        if not isinstance(entries, list):
            raise InputError("hints are a JSON list, with one object for each entity")
        return as_hints(entries)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", str(path), error.lineno) from None
    except InputError as error:
        raise InputError(error.cause, str(path), error.line) from None


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink():
            yield from _files_in(path)


def protect(sources: Iterable[Source], outputs: Iterable[Path | None]) -> None:
    """Refuse to write to an input, by whatever name. None is standard output."""
    files = {(status.st_dev, status.st_ino): source for source in sources if (status := source.status())}
    for output in outputs:
        try:
            status = os.fstat(sys.stdout.fileno()) if output is None else output.stat()
        except (OSError, ValueError):
            continue
        if source := files.get((status.st_dev, status.st_ino)):
            raise InputError("this is an input, so it can't be the output too", str(output or source.name))


def outputs_in(folder: Path, sources: Sequence[Source], ending: str) -> list[Path]:
    """One file for each source, in the same layout."""
    for root in {source.folder for source in sources}:
        if root and folder.resolve().is_relative_to(root.resolve()):
            raise InputError(f"the output folder must be outside the input folder {root}", str(folder))
    owners: dict[Path, Source] = {}
    for source in sources:
        output = source.output_in(folder, ending)
        if output in owners:
            raise InputError(
                f"both {owners[output].name} and {source.name} would be written here", str(output)
            )
        owners[output] = source
    return list(owners)
