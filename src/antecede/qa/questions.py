"""Files of questions and of their right answers: JSON Lines, TREC's, and one question a line."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from antecede.errors import InputError
from antecede.formats import Chunk, json_text, load_record, read_lines
from antecede.formats.files import Path, scan_lines, source_name

_TOPIC = re.compile(r"<top>(.*?)(?=<top>|\Z)", re.DOTALL | re.IGNORECASE)
_NUMBER = re.compile(r"<num>\s*(?:Number:)?\s*([^\s<]+)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"<desc>\s*(?:Description:)?([^<]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    id: Any
    text: str
    answers: tuple[str, ...] = ()  # an answer is right if it holds one of these as whole words
    patterns: tuple[re.Pattern[str], ...] = ()  # or matches one of these
    extra: Mapping[str, Any] = field(default_factory=dict)


def read_questions(path: Path) -> Iterator[Question | InputError]:
    """A bad question gives an error in its place. The first line tells the format."""
    source = source_name(path)
    lines = ((n, line) for n, line in enumerate(scan_lines(path), 1) if not str(line).isspace())
    first = next(lines, None)
    if first is None:
        return
    opening = str(first[1]).lstrip().lower()
    is_json = opening.startswith("{") or source.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    if opening.rstrip() in ("[", "{") or opening.startswith("[{"):  # JSON that is not one record a line
        whole = (_sound(line) for _, line in chain([first], lines))
        yield from (_tried(_from_record, record) for record in json_text.split(whole, source))
        return
    topics = []
    for number, line in chain([first], lines):
        if isinstance(line, InputError):
            yield line
        elif opening.startswith("<") and not is_json:
            topics.append((number, line))
        else:
            yield _tried(_from_record if is_json else _from_row, Chunk(line, source, number))
    if topics:
        yield from _from_topics(topics, source)


def read_patterns(path: Path) -> dict[str, tuple[re.Pattern[str], ...]]:
    """NIST's answer patterns: on each line a question's id and a regular expression."""
    patterns: dict[str, tuple[re.Pattern[str], ...]] = {}
    for number, line in enumerate(read_lines(path), 1):
        place = Chunk(line, source_name(path), number)
        match line.strip().split(None, 1):
            case [id, pattern]:
                patterns[id] = (*patterns.get(id, ()), _compiled(pattern, place))
            case [_]:
                raise place.error("expected a question's id and then a pattern")
    return patterns


def _tried(parse: Callable[[Chunk], Question], chunk: Chunk) -> Question | InputError:
    try:
        return parse(chunk)
    except InputError as error:
        return error


def _sound(line: str | InputError) -> str:
    if isinstance(line, InputError):
        raise line
    return line


def _compiled(pattern: str, place: Chunk) -> re.Pattern[str]:
    try:
        return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)
    except re.error as error:
        raise place.error(f"bad pattern {pattern!r}: {error.msg}") from None


def _from_record(line: Chunk) -> Question:
    record = load_record(line)
    keys = {key.strip().lower(): key for key in record}
    text = record.get(keys.get("question", ""))
    if not isinstance(text, str):
        raise line.error('the record needs a "question" that is a string')

    def strings(key: str) -> tuple[str, ...]:
        value = record.get(keys.get(key, ""), ())
        listed = value if isinstance(value, list) else [value]
        return tuple(str(each) for each in listed if type(each) in (str, int, float))

    id = record.get(keys.get("id", ""), line.line)
    patterns = tuple(_compiled(pattern, line) for pattern in strings("patterns"))
    extra = {key: value for key, value in record.items() if key != keys.get("id")}
    return Question(id, text, strings("answers") + strings("answer"), patterns, extra)


def _from_row(line: Chunk) -> Question:
    match [cell.strip() for cell in line.content.strip().split("\t")]:
        case [text]:
            return Question(line.line, text)
        case [id, text] | [id, _, text]:
            return Question(id, text)
        case [id, _, text, pattern]:
            return Question(id, text, patterns=(_compiled(pattern, line),))
    raise line.error("expected at most four columns: id, type, question and pattern")


def _from_topics(lines: list[tuple[int, str]], source: str) -> Iterator[Question | InputError]:
    content = "".join(line for _, line in lines)
    if not _TOPIC.search(content):
        yield InputError("has no <top> element, so it is not a file of TREC questions", source)
    for topic in _TOPIC.finditer(content):
        number, description = _NUMBER.search(topic[1]), _DESCRIPTION.search(topic[1])
        if number and description:
            yield Question(number[1], " ".join(description[1].split()))
        else:
            line = lines[content.count("\n", 0, topic.start())][0]
            yield InputError("a <top> needs a <num> and a <desc>", source, line)
