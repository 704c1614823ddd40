"""JSON as text: finding the records in a file, and loading and dumping one."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from antecede.errors import InputError
from antecede.formats.chunks import Chunk

# Lone surrogates can't be encoded, and some readers take the others for the end of a line.
_UNSAFE = re.compile("[\ud800-\udfff\x85\u2028\u2029]")
_BETWEEN = re.compile(r"[\s,]*")


def _unreadable(error: Exception, source: str, line: int) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        cause = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        if error.doc.strip() in ("[", "{"):
            cause = "not JSON Lines, which has one whole record a line; for indented JSON use --from json"
        elif near := error.doc[error.pos : error.pos + 20].partition("\n")[0]:
            cause += f", found {near!r}"
        return InputError(cause, source, line + error.lineno - 1)
    cause = "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    return InputError(f"not readable JSON: {cause}", source, line)


def load_record(chunk: Chunk) -> dict[str, Any]:
    try:
        record = json.loads(chunk.content.rstrip(" \t\r\n"))
    except (ValueError, RecursionError) as error:
        raise _unreadable(error, chunk.source, chunk.line) from None
    if not isinstance(record, dict):
        raise chunk.error('a record should be a JSON object, such as {"id": 1, "text": "..."}')
    return record


def dump_record(record: Mapping[str, Any]) -> str:
    """One line of JSON, with its line break."""
    line = json.dumps(record, ensure_ascii=False)
    return (line if line.isascii() else _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)) + "\n"


def split(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    """The records of a file that holds one object, an array of them, or several in a row."""
    content = "".join(lines).rstrip()
    position, line, counted = len(content) - len(content.lstrip()), 1, 0
    in_array = content.startswith("[", position)
    position += in_array
    decoder = json.JSONDecoder()
    while (gap := _BETWEEN.match(content, position)) and (start := gap.end()) < len(content):
        if in_array and start == len(content) - 1 and content[start] == "]":
            return
        try:
            position = decoder.raw_decode(content, start)[1]
        except (ValueError, RecursionError) as error:
            raise _unreadable(error, source, 1) from None
        line, counted = line + content.count("\n", counted, start), start
        yield Chunk(content[start:position], source, line)
    if in_array:
        raise InputError("not valid JSON: the array is never closed", source, content.count("\n") + 1)
