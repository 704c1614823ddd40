"""From a file, gzipped or not, to text."""

import codecs
import gzip
import io
import math
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from antecede.document import MAX_CHARACTERS
from antecede.errors import InputError

Path = str | os.PathLike[str]
TOO_LONG = f"a document may have at most {MAX_CHARACTERS:,} characters"
_MAX_LINE = 50 * MAX_CHARACTERS  # room for the longest document with all its layers
_BINARY = "has NUL bytes: binary data, or UTF-16 without a byte-order mark"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Nearly any bytes pass for Windows-1252. Real text has no control codes and no pieces of UTF-8.
_NOT_WINDOWS_TEXT = re.compile("[\x01-\x08\x0e-\x19]|â€|Ã[\xa0-\xbf]|^ï»¿|^ÿþ|^þÿ")


def source_name(path: Path) -> str:
    return "<stdin>" if str(path) == "-" else str(path)


def decode(data: bytes, source: str, line: int | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, without the byte-order mark."""
    from charset_normalizer import from_bytes

    # Validity alone decides, not how natural the text looks: valid UTF-8 is always read as UTF-8.
    matches = from_bytes(
        data, steps=1, chunk_size=16, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = str(match).removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(_BINARY, source, line)
    if match is None or (match.encoding == "cp1252" and _NOT_WINDOWS_TEXT.search(text)):
        raise InputError("is not text in UTF-8, UTF-16 or Windows-1252", source, line)
    return text


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    source = source_name(path)
    try:
        if str(path) == "-":
            yield sys.stdin.buffer
        else:
            with gzip.open(path) if source.lower().endswith(".gz") else open(path, "rb") as stream:
                yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"damaged gzip file: {error}", source) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), source) from None
    except UnicodeError:
        raise InputError("starts as UTF-16 but is not valid UTF-16", source) from None


def _decoded_lines(path: Path, limit: int, too_long: str) -> Iterator[str | InputError]:
    """Lines are decoded one by one, so a bad one spoils no other, and files joined with `cat` read right."""
    source = source_name(path)
    with _opened(path) as stream:
        opening = stream.peek(2)
        wide = opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if not wide and b"\0" in opening[:32]:
            raise InputError(_BINARY, source)
        # Latin-1 only finds the line ends here: it maps each byte to itself.
        lines = io.TextIOWrapper(stream, "utf-16" if wide else "latin-1", newline="")
        try:
            for number, line in enumerate(iter(partial(lines.readline, limit), ""), 1):
                if len(line) == limit:
                    raise InputError(too_long, source)
                if "\0" in line:
                    yield InputError(_BINARY, source, number)
                elif wide or line.isascii():
                    yield line
                else:
                    data = line.encode("latin-1")
                    inner_mark = "\ufeff" * (number > 1 and data.startswith(codecs.BOM_UTF8))
                    try:
                        yield inner_mark + decode(data, source, number)
                    except InputError as error:
                        yield error
        finally:
            if not lines.closed:
                lines.detach()  # standard input stays open


def read_text(path: Path) -> str:
    """One plain-text document, untouched but for an opening byte-order mark."""
    text = io.StringIO(newline="")
    for line in _decoded_lines(path, 4 * MAX_CHARACTERS + 4, TOO_LONG):
        if isinstance(line, InputError):
            raise line
        if text.tell() + len(line) > MAX_CHARACTERS:
            raise InputError(TOO_LONG, source_name(path))
        text.write(line)
    return text.getvalue()


def scan_lines(path: Path) -> Iterator[str | InputError]:
    """Each line with its ending, which is never a bare carriage return, or why it can't be read."""
    for line in _decoded_lines(path, _MAX_LINE, f"a line may have at most {_MAX_LINE:,} bytes"):
        if isinstance(line, InputError):
            yield line
        elif line := line.removeprefix("\ufeff"):
            yield line[:-1] + "\n" if line[-1] == "\r" else line


def read_lines(path: Path) -> Iterator[str]:
    for line in scan_lines(path):
        if isinstance(line, InputError):
            raise line
        yield line
