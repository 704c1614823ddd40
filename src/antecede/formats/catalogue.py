"""The table of formats, and reading and writing through it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from antecede.document import Document
from antecede.errors import InputError
from antecede.formats import conll, conllu, conllu_writer, e2e, json_text, muc, penn, records, trec
from antecede.formats.chunks import Chunk
from antecede.formats.files import Path, read_lines, read_text, scan_lines, source_name


@dataclass(frozen=True, slots=True)
class Format:
    endings: tuple[str, ...]  # the first is the one to write
    parse: Callable[[Chunk], Document]
    render: Callable[[Document], str]
    split: Callable[[Iterable[str], str], Iterator[Chunk]] | None = None  # None: one document a line
    opening: str = ""  # what a file has before, between and after its rendered documents
    between: str = ""
    closing: str = ""


def _parse_text(chunk: Chunk) -> Document:
    return Document(chunk.content, None if chunk.source == source_name("-") else chunk.source)


FORMATS = {
    "text": Format((".txt", ".text", ".md"), _parse_text, lambda document: document.text, between="\n"),
    "json": Format((".json",), records.parse, records.render, json_text.split, "[\n", ",", "]\n"),
    "jsonl": Format((".jsonl", ".ndjson"), records.parse, records.render),
    "conll": Format((".conll", "_conll"), conll.parse, conll.render, conll.split),
    "conllu": Format((".conllu",), conllu.parse, conllu_writer.render, conllu.split),
    "muc": Format((".sgml", ".sgm", ".muc"), muc.parse, muc.render, muc.split),
    "trec": Format((".trec",), trec.parse, trec.render, muc.split),
    "e2e": Format((".jsonlines",), e2e.parse, e2e.render),
    "penn": Format(
        (".ptb", ".mrg", ".penn"), penn.parse, penn.render, penn.split, between=penn.DOCUMENT_BREAK
    ),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def format_of(path: Path) -> str | None:
    """The format that a file's ending names, after any `.gz`."""
    name = str(path).lower().removesuffix(".gz")
    return next((format for format, entry in FORMATS.items() if name.endswith(entry.endings)), None)


def read_chunks(path: Path, format: str | None = None) -> Iterator[Chunk]:
    """A file's documents, unparsed. `-` is standard input, and an unknown ending means plain text."""
    format = format or format_of(path) or "text"
    source, split = source_name(path), format_named(format).split
    if format == "text":
        yield Chunk(read_text(path), source, format=format)
    elif split:
        yield from (replace(chunk, format=format) for chunk in split(read_lines(path), source))
    else:
        for number, line in enumerate(scan_lines(path), 1):
            if isinstance(line, InputError):
                yield Chunk("", source, number, format=format, fault=line.cause)
            elif not line.isspace():
                yield Chunk(line, source, number, format=format)


def parse_chunk(chunk: Chunk) -> Document:
    if chunk.fault:
        raise chunk.error(chunk.fault)
    return FORMATS[chunk.format].parse(chunk)


def read_documents(path: Path, format: str | None = None) -> Iterator[Document]:
    """Stops with an `InputError` at the first bad document."""
    return map(parse_chunk, read_chunks(path, format))


def read_records(path: Path, format: str | None = None) -> Iterator[Document | InputError]:
    """Gives each error in the place of its document, and carries on wherever that is possible."""
    try:
        for chunk in read_chunks(path, format):
            try:
                yield parse_chunk(chunk)
            except InputError as error:
                yield error
    except InputError as error:
        yield error


def render(document: Document, format: str) -> str:
    """One document. If it was read from this format, only its coreference changes."""
    text = format_named(format).render(document)
    return text if text.endswith("\n") else text + "\n"


def join_rendered(rendered: Iterable[str], format: str) -> Iterator[str]:
    """The pieces of a whole file."""
    entry = format_named(format)
    yield entry.opening
    for index, text in enumerate(rendered):
        yield entry.between + text if index else text
    yield entry.closing


def dumps(documents: Iterable[Document], format: str) -> str:
    return "".join(join_rendered((render(document, format) for document in documents), format))
