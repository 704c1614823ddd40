"""Reading CoNLL-U, with coreference in CorefUD's `Entity=` notation."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote

from antecede.document import Document, Mention, Span
from antecede.formats.brackets import Bracketed, BracketMatcher
from antecede.formats.chunks import Chunk
from antecede.formats.layout import Word, group_entities, lay_out, syntactic_head

DEFAULT_FIELDS = "eid-etype-head-other"
DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_BRACKET = re.compile(r"(\()?([^()]+)(\))?")
_PIECE = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")
_NUMBER = re.compile(r"[0-9]{1,9}")
SPACE_ESCAPES = {"s": " ", "t": "\t", "n": "\n", "r": "\r", "p": "|", "\\": "\\"}


def split(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    held: list[str] = []
    start, header, declared, begun = 1, "", "", False
    comments = 0  # how many of the held lines are comments on a sentence that has not started
    for number, line in enumerate(lines, 1):
        if line[0] == "#":
            if NEW_DOCUMENT.match(line):
                if begun:
                    cut = len(held) - comments
                    yield Chunk("".join(held[:cut]), source, start, header)
                    held, start, header = held[cut:], number - comments, declared
                begun = True
            elif declaration := DECLARATION.match(line):
                declared = declaration[1]
            comments += 1
        else:
            comments = 0
            begun = begun or not line.isspace()
        held.append(line)
    if begun:
        yield Chunk("".join(held), source, start, header)


class _Reader:
    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.name: str | None = None
        self.fields = (chunk.header or DEFAULT_FIELDS).split("-")
        self.words: list[Word] = []
        self.sentence_ends: list[int] = []
        self.matcher = BracketMatcher(chunk)
        # Mentions count empty nodes too. Each node has the index of its word, or None.
        self.nodes: list[int | None] = []
        self.speaker: str | None = None
        self.sentence_start = 0
        self.joined_until, self.joined_gap = 0, " "  # of the multiword token in progress

    def read(self) -> None:
        for row, line in enumerate([*self.chunk.content.split("\n"), ""]):
            if line.startswith("#"):
                self._comment(line)
            elif line.strip():
                self._node(line.rstrip("\r").split("\t"), row)
            elif len(self.words) > self.sentence_start:
                self._end_sentence(row)

    def _comment(self, line: str) -> None:
        key, _, value = line[1:].partition("=")
        key = key.strip()
        if key == "speaker":
            self.speaker = value.strip() or None
        elif key in ("newpar", "newpar id"):
            if self.words and "\n" not in (self.words[-1].gap or ""):
                self.words[-1].gap = "\n\n"
        elif key == "newdoc id":
            self.name = value.strip() or None
        elif key == "global.Entity":
            self.fields = value.strip().split("-")

    def _end_sentence(self, row: int) -> None:
        count = len(self.words)
        if any((word.governor or 0) >= count for word in self.words[self.sentence_start :]):
            raise self.chunk.error("broken tree: a HEAD points past the end of the sentence", row - 1)
        self.sentence_ends.append(count)
        self.sentence_start, self.speaker, self.joined_until = count, None, 0

    def _node(self, cells: list[str], row: int) -> None:
        if len(cells) != 10:
            raise self.chunk.error(f"a CoNLL-U row has 10 columns between tabs, not {len(cells)}", row)
        number, form, _, _, tag, _, governor, relation, _, misc = cells
        gap, brackets = " ", ""
        if misc != "_":
            for item in misc.rstrip().split("|"):
                if item.startswith("Entity="):
                    brackets = item[7:]
                elif item == "SpaceAfter=No":
                    gap = ""
                elif item.startswith("SpacesAfter="):
                    gap = re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescape_space, item[12:])
        if "-" in number and _NUMBER.fullmatch(last := number.partition("-")[2]):
            self.joined_until, self.joined_gap = int(last), gap
            return
        if brackets:
            self._brackets(brackets, row)
        if "." in number:
            self.nodes.append(None)
            return
        position = len(self.words) - self.sentence_start + 1
        if number != str(position):
            raise self.chunk.error(f"expected word {position} of the sentence, not {number[:20]!r}", row)
        if position <= self.joined_until:
            gap = self.joined_gap if position == self.joined_until else ""
        word = Word(form or "_", None if tag == "_" else tag, self.speaker, gap)
        if governor != "_":
            if not _NUMBER.fullmatch(governor):
                raise self.chunk.error(f"broken tree: the HEAD {governor[:20]!r} is not a number", row)
            word.governor = self.sentence_start + int(governor) - 1 if int(governor) else None
            word.relation = None if relation == "_" else relation
        self.nodes.append(len(self.words))
        self.words.append(word)

    def _brackets(self, value: str, row: int) -> None:
        position = 0
        while position < len(value):
            match = _BRACKET.match(value, position)
            if not match or not (match[1] or match[3]):
                raise self.chunk.error(f"Entity={value[:40]} is not a run of brackets", row)
            fields = tuple(match[2].split("-"))
            if match[1]:
                self.matcher.open(fields[0], len(self.nodes), row, fields)
            if match[3]:
                self.matcher.close(fields[0], len(self.nodes), row)
            position = match.end()

    def whole_mentions(self) -> Iterator[tuple[str, list[Bracketed]]]:
        """Each mention's label and pieces. Most have one piece."""
        unfinished: dict[tuple[str, int, int], list[list[Bracketed]]] = {}
        for each in sorted(self.matcher.finish(), key=lambda each: (each.first, -each.last)):
            if not (piece := _PIECE.fullmatch(each.label)):
                yield each.label, [each]
                continue
            label, index, count = piece[1], int(piece[2]), int(piece[3])
            waiting = unfinished.get((label, index, count))
            pieces = [*waiting.pop(), each] if waiting else [each]
            if len(pieces) == count:
                yield label, pieces
            else:
                unfinished.setdefault((label, index + 1, count), []).append(pieces)
        for waiting in unfinished.values():
            for first, *_ in waiting:
                self.chunk.warn(f"a piece of {first.label} is missing; mention dropped", first.row)

    def mention(self, document: Document, pieces: list[Bracketed], values: dict[str, str]) -> Mention | None:
        nodes = [node for piece in pieces for node in self.nodes[piece.first : piece.last + 1]]
        words = sorted({node for node in nodes if node is not None})
        if not words:
            self.chunk.warn("a mention has only empty nodes; mention dropped", pieces[0].row)
            return None
        tokens = document.tokens

        def covered(numbers: str) -> Span | None:
            places = [int(place) - 1 for place in _NUMBER.findall(numbers)]
            found = [word for at in places if 0 <= at < len(nodes) and (word := nodes[at]) is not None]
            return Span(tokens[min(found)].start, tokens[max(found)].end) if found else None

        head = covered(values["head"]) if "head" in values else None
        if head is None and (index := syntactic_head(self.words, words)) is not None:
            head = Span(tokens[index].start, tokens[index].end)
        minimum = covered(unquote(values["minspan"])) if "minspan" in values else None
        runs: tuple[Span, ...] = ()
        if words[-1] - words[0] >= len(words):
            inside = set(words)
            starts = [tokens[word].start for word in words if word - 1 not in inside]
            runs = tuple(map(Span, starts, [tokens[word].end for word in words if word + 1 not in inside]))
        start, end = tokens[words[0]].start, tokens[words[-1]].end
        return Mention(start, end, document.text[start:end], None, head, minimum, runs, values.get("link"))


def _unescape_space(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16)) if len(match[1]) > 1 else SPACE_ESCAPES.get(match[1], match[0])


def parse(chunk: Chunk) -> Document:
    reader = _Reader(chunk)
    reader.read()
    document = lay_out(reader.words, reader.sentence_ends, reader.name)
    labelled = []
    types: dict[Hashable, str] = {}
    for label, pieces in reader.whole_mentions():
        values = dict(zip(reader.fields, pieces[0].fields, strict=False))
        if mention := reader.mention(document, pieces, values):
            labelled.append((label, mention))
            if entity_type := values.get("etype") or values.get("entity"):
                types.setdefault(label, unquote(entity_type))
    return chunk.finish(replace(document, entities=group_entities(labelled, types)), "conllu")
