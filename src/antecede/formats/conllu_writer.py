"""Writing CoNLL-U. Of a file that was read, only the coreference in the MISC column changes."""

import re
import zlib
from collections.abc import Iterator
from urllib.parse import quote

from antecede.document import Document, Mention, Span
from antecede.formats.brackets import Bracketed, bracket_cells
from antecede.formats.conllu import DECLARATION, DEFAULT_FIELDS, NEW_DOCUMENT, SPACE_ESCAPES
from antecede.formats.writing import Grid, one_line, origin_in

# Bridging and split antecedents name entities by their ids, so they go when the entities are replaced.
_OWNED = ("Entity=", "Bridge=", "SplitAnte=", "Split=")
_ESCAPED = {space: letter for letter, space in SPACE_ESCAPES.items()}


def _spacing(gap: str) -> str:
    if gap in ("", " "):
        return "_" if gap else "SpaceAfter=No"
    return "SpacesAfter=" + re.sub(r"[\s|\\]", lambda m: "\\" + _ESCAPED.get(m[0], f"u{ord(m[0]):04x}"), gap)


def _blank_rows(grid: Grid) -> Iterator[str]:
    text, tokens, name = grid.document.text, grid.tokens, one_line(grid.document.id)
    yield f"# newdoc id = {name}" if name else "# newdoc"
    gap = ""
    for number, sentence in enumerate(grid.sentences, 1):
        if gap.count("\n") > 1:
            yield "# newpar"
        yield f"# sent_id = {'_'.join(name.split()) or 's'}-{number}"
        if speaker := grid.speaker(sentence[0]):
            yield f"# speaker = {one_line(speaker)}"
        yield f"# text = {one_line(text[tokens[sentence[0]].start : tokens[sentence[-1]].end])}"
        for position, index in enumerate(sentence, 1):
            token = tokens[index]
            gap = text[token.end : tokens[index + 1].start] if index + 1 < len(tokens) else " "
            governor = "0" if token.relation else "_"
            if token.governor is not None and token.governor in sentence:
                governor = str(token.governor - sentence.start + 1)
            cells = [position, grid.word(index), "", "", token.tag, "", governor, token.relation, ""]
            yield "\t".join([*(one_line(cell) or "_" for cell in cells), _spacing(gap)])
        yield ""
    yield ""


def _values(grid: Grid, mention: Mention, node_of: list[int], parsed: bool) -> dict[str, str | None]:
    """Heads and minimal spans count a mention's nodes from 1. A file's own parse decides its heads."""
    words = grid.words_of(mention)
    runs = grid.runs_of(mention)
    nodes = (node for run in runs for node in range(node_of[run[0]], node_of[run[-1]] + 1))
    place = {node: str(number) for number, node in enumerate(nodes, 1)}

    def places(span: Span | None) -> list[str]:
        return [
            place[node_of[word]] for word in (grid.words_in(span) if span else ()) if node_of[word] in place
        ]

    given = [] if parsed else places(mention.head)
    head = given[0] if given else place[node_of[grid.head_of(words)]]
    return {"head": head, "minspan": ",".join(places(mention.minimum)), "link": mention.link_type}


def _brackets(grid: Grid, fields: list[str], node_of: list[int], parsed: bool) -> Iterator[Bracketed]:
    """`node_of` gives each word's place among the nodes, which include the empty ones."""
    document = grid.document
    # An eid must be unique in a corpus, and documents are written one at a time.
    digest = zlib.crc32(f"{document.id} {document.text}".encode(errors="replace"))
    prefix = "" if fields[0] == "GRP" else f"d{digest:08x}e"
    for number, _, _, mention in grid.placed(nested=True, keep_pieces=True):
        values = {"etype": document.entities[number - 1].type, **_values(grid, mention, node_of, parsed)}
        row = [
            quote(values.get(field) or "", safe=":", errors="replace").replace("-", "%2D") for field in fields
        ]
        while row and not row[-1]:
            row.pop()
        runs = grid.runs_of(mention)
        for index, run in enumerate(runs, 1):
            label = f"{prefix}{number}" + (f"[{index}/{len(runs)}]" if len(runs) > 1 else "")
            yield Bracketed(label, run[0], run[-1], tuple(row))


def _with_entity(misc: str, brackets: str | None) -> str:
    items = [] if misc == "_" else misc.split("|")
    kept = [item for item in items if not item.startswith(_OWNED)]
    if brackets:
        kept.insert(
            next((i for i, item in enumerate(kept) if item > "Entity="), len(kept)), f"Entity={brackets}"
        )
    return "|".join(kept) or "_"


def render(document: Document) -> str:
    origin = origin_in(document, "conllu")
    if origin and origin.entities == document.entities:
        return _closed(origin.content)
    grid = Grid(document, origin)
    lines = origin.content.split("\n") if origin else list(_blank_rows(grid))
    declared = next(
        (match[1] for line in lines if (match := DECLARATION.match(line))), origin and origin.header
    )
    if not declared:
        row = next((row + 1 for row, line in enumerate(lines) if NEW_DOCUMENT.match(line)), 0)
        lines.insert(row, f"# global.Entity = {DEFAULT_FIELDS}" + "\r" * lines[0].endswith("\r"))

    numbers = {
        row: line.partition("\t")[0] for row, line in enumerate(lines) if line.strip() and line[0] != "#"
    }
    node_rows = [row for row, number in numbers.items() if "-" not in number]
    node_of = [node for node, row in enumerate(node_rows) if "." not in numbers[row]]
    parsed = bool(origin) and any(token.relation for token in grid.tokens)
    cells = bracket_cells(_brackets(grid, (declared or DEFAULT_FIELDS).split("-"), node_of, parsed), "")
    brackets = {node_rows[node_of[word]]: cell for word, cell in cells.items()}
    for row in node_rows:
        rest, _, misc = lines[row].rpartition("\t")
        value = misc.rstrip()
        lines[row] = f"{rest}\t{_with_entity(value or '_', brackets.get(row))}{misc[len(value) :]}"
    return _closed("\n".join(lines))


def _closed(content: str) -> str:
    """The last sentence needs its blank line, or the next document would run into it."""
    return content if content[len(content.rstrip()) :].count("\n") > 1 else content.rstrip("\r\n") + "\n\n"
