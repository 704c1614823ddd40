"""MUC-6 SGML. The text is what the headline, date and body hold, without the markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from antecede.document import Document, Mention, Span
from antecede.formats.chunks import Chunk
from antecede.formats.layout import group_entities
from antecede.formats.writing import (
    Edit,
    Placed,
    one_line,
    origin_in,
    splice,
    warn_if_discontinuous,
    well_nested,
)

_TAG = r"<(?P<close>/?)(?P<name>[A-Za-z][\w.-]*+)(?P<attributes>(?:\"[^\"<]*+\"|[^<>])*+)>|<[!?][^<>]*+>"
_REFERENCE = re.compile(r"&(?:(amp|lt|gt|quot|apos)|#([0-9]{1,6})|#x([0-9a-f]{1,5}));", re.IGNORECASE)
_MARKUP = re.compile(f"{_TAG}|{_REFERENCE.pattern}", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_DOCUMENT = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_NAME = re.compile(r"<(DOCNO|DOCID)>([^<]*)", re.IGNORECASE)
_SECTIONS = ("HL", "HEADLINE", "DD", "DATE", "DATELINE", "SLUG", "PREAMBLE", "TXT", "TEXT", "TRAILER")
_SECTION = re.compile(f"<(?:{'|'.join(_SECTIONS)})[\\s>]", re.IGNORECASE)
_CHARACTERS = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_UNSAFE = re.compile("[&<>\0\r\ufeff\ud800-\udfff]")


def _escape(text: str) -> str:
    return _UNSAFE.sub(lambda match: _ESCAPES.get(match[0], f"&#{ord(match[0])};"), text)


def _character(match: re.Match[str]) -> str:
    name, decimal, hexadecimal = match.groups()
    return _CHARACTERS[name.lower()] if name else chr(int(decimal) if decimal else int(hexadecimal, 16))


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def split(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    held: list[str] = []
    start, begun = 1, False
    for number, line in enumerate(lines, 1):
        position = 0
        for match in _DOCUMENT.finditer(line):
            if begun:
                yield Chunk("".join([*held, line[position : match.start()]]), source, start)
                held, start, position = [], number, match.start()
            begun = True
        held.append(line[position:])
    if any(line.strip() for line in held):
        yield Chunk("".join(held), source, start)


@dataclass(slots=True)
class _Coref:
    attributes: dict[str, str]
    row: int
    start: int
    end: int = 0


class _Reader:
    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.pieces: list[str] = []
        self.length = 0
        # For each piece of text: its offset in the text, and its start and end in the file.
        self.runs: list[tuple[int, int, int]] = []
        self.corefs: list[_Coref] = []
        self.coref_tags: list[Edit] = []
        self.flaws: list[tuple[str, int]] = []
        self.cuts = [0]  # where a sentence starts or ends
        self.has_sentences = False
        self._open: list[_Coref] = []
        self._sectioned = bool(_SECTION.search(chunk.content))
        self._depth = int(not self._sectioned)  # text counts where this is above 0
        self._read()
        self.text = "".join(self.pieces)

    def _read(self) -> None:
        content = self.chunk.content
        position = row = 0
        for match in _MARKUP.finditer(content):
            self._add(content[position : match.start()], position, match.start())
            row += content.count("\n", position, match.start())
            if match[0][0] == "&":
                self._add(_unescape(match[0]), *match.span())
            elif match["name"]:
                self._tag(match, row)
            position = match.end()
            row += match[0].count("\n")
        self._add(content[position:], position, len(content))
        self.flaws += [("<COREF> is never closed; mention dropped", coref.row) for coref in self._open]

    def _add(self, text: str, start: int, end: int) -> None:
        if text and self._depth > 0:
            self.runs.append((self.length, start, end))
            self.pieces.append(text)
            self.length += len(text)

    def _tag(self, match: re.Match[str], row: int) -> None:
        name, step = match["name"].upper(), -1 if match["close"] else 1
        if name == "COREF":
            self.coref_tags.append(Edit(*match.span()))
            if step > 0:
                found = _ATTRIBUTE.findall(match["attributes"])
                attributes = {key.upper(): _unescape("".join(values)) for key, *values in found}
                self._open.append(_Coref(attributes, row, self.length))
            elif self._open:
                self.corefs.append(replace(self._open.pop(), end=self.length))
            else:
                self.flaws.append(("</COREF> closes nothing", row))
        elif name in ("DOCNO", "DOCID") and not self._sectioned:
            self._depth -= step
        elif name in ("S", "P", *_SECTIONS):
            if name in _SECTIONS:
                self._depth = max(0, self._depth + step)
            self.has_sentences |= name == "S"
            gap = " " if name == "S" else "\n\n"
            if step > 0 and self.pieces and (name in _SECTIONS or not self.pieces[-1][-1].isspace()):
                self._add(gap, match.start(), match.start())
            self.cuts.append(self.length)

    def trimmed(self, start: int, end: int) -> Span | None:
        words = self.text[start:end]
        return Span(end - len(words.lstrip()), start + len(words.rstrip())) if words.strip() else None

    def place(self, offset: int, after: bool) -> int:
        """Where the file has the character at this offset of the text, or the place just after it."""
        run = bisect_right(self.runs, offset, key=lambda run: run[0]) - 1
        text_start, start, end = self.runs[run]
        if end - start != len(self.pieces[run]):
            return end if after else start
        return start + offset - text_start + after


def _minimum(mention: str, start: int, strings: str) -> Span | None:
    for string in (strings, *strings.split("|")):
        words = r"\s+".join(map(re.escape, string.split()))
        if words and (match := re.search(rf"(?<!\w){words}(?!\w)", mention) or re.search(words, mention)):
            return Span(start + match.start(), start + match.end())
    return None


def _chains(corefs: list[_Coref], chunk: Chunk) -> list[int]:
    """The closure of REF, as the number of one member of each mention's entity."""
    index_of: dict[str, int] = {}
    for index, coref in enumerate(corefs):
        if "ID" in coref.attributes and index_of.setdefault(coref.attributes["ID"], index) != index:
            raise chunk.error(f'ID="{coref.attributes["ID"]}" is used twice', coref.row)
    parents = list(range(len(corefs)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for index, coref in enumerate(corefs):
        for target in coref.attributes.get("REF", "").split():
            if target in index_of:
                parents[root(index)] = root(index_of[target])
            else:
                chunk.warn(f'dangling REF="{target}": no COREF has that ID; link dropped', coref.row)
    return [root(index) for index in range(len(corefs))]


def parse(chunk: Chunk) -> Document:
    reader = _Reader(chunk)
    for cause, row in reader.flaws:
        chunk.warn(cause, row)
    labelled = []
    for chain, coref in zip(_chains(reader.corefs, chunk), reader.corefs, strict=True):
        if not (span := reader.trimmed(coref.start, coref.end)):
            chunk.warn("<COREF> holds no text of the headline, date or body; mention dropped", coref.row)
            continue
        words = reader.text[span.start : span.end]
        minimum = _minimum(words, span.start, coref.attributes.get("MIN", ""))
        optional = coref.attributes.get("STATUS", "").upper() == "OPT"
        labelled.append((chain, Mention(*span, words, minimum=minimum, optional=optional)))
    cuts = [*reader.cuts, reader.length] if reader.has_sentences else []
    sentences = tuple(span for pair in pairwise(cuts) if (span := reader.trimmed(*pair)))
    names = {tag.upper(): _unescape(value).strip() for tag, value in _NAME.findall(chunk.content)}
    name = names.get("DOCNO") or names.get("DOCID") or None
    return chunk.finish(Document(reader.text, name, group_entities(labelled), sentences=sentences), "muc")


def render(document: Document) -> str:
    origin = origin_in(document, "muc")
    if origin and origin.entities == document.entities:
        return origin.content
    if origin:
        content = splice(origin.content, _Reader(Chunk(origin.content, "")).coref_tags)
    else:
        name = _escape(one_line(document.id))
        content = f"<DOC>\n<DOCNO>{name}</DOCNO>\n<TXT>{_escape(document.text)}</TXT>\n</DOC>\n"
    reader = _Reader(Chunk(content, ""))
    placed = (
        Placed(number, mention.start, mention.end - 1, mention)
        for number, entity in enumerate(document.entities, 1)
        for mention in entity.mentions
    )
    openers, closers = [], []
    latest: dict[int, int] = {}
    for number, (entity, first, last, mention) in enumerate(well_nested(document, placed), 1):
        warn_if_discontinuous(document, mention)
        tag = f'<COREF ID="{number}"'
        if entity in latest:
            tag += f' TYPE="IDENT" REF="{latest[entity]}"'
        latest[entity] = number
        if (minimum := mention.minimum or mention.head) and minimum != mention.span:
            words = _escape(one_line(document.text[minimum.start : minimum.end])).replace('"', "&quot;")
            tag += f' MIN="{words}"'
        start, end = reader.place(first, after=False), reader.place(last, after=True)
        openers.append(Edit(start, start, tag + ' STATUS="OPT"' * mention.optional + ">"))
        closers.append(Edit(end, end, "</COREF>"))
    return splice(content, closers + openers)
