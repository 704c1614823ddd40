"""CoNLL-2012, with the variants that leave columns out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from antecede.document import Document, Tree
from antecede.formats.brackets import Bracketed, BracketMatcher, bracket_cells
from antecede.formats.chunks import Chunk
from antecede.formats.layout import Word, escape, group_entities, lay_out, mention_of, unescape
from antecede.formats.trees import TreeBuilder, walk
from antecede.formats.writing import Grid, one_line, origin_in

_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_NAME = re.compile(r"(?:\((.*)\)|(.*?));?(?:\s*;\s*part\s+(\d{1,9}))?")
_BRACKET = re.compile(r"(\()?([^()|\s]+)(\))?\|?")
_NOTHING = ("-", "_", "")
# A file without sentence breaks looks like one sentence. No real sentence is this long.
_LONGEST_SENTENCE = 250


def split(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    held: list[str] = []
    start, begun = 1, False
    for number, line in enumerate(lines, 1):
        if _BEGIN.match(line):
            if begun:
                yield Chunk("".join(held), source, start)
                held, start = [], number
            begun = True
        held.append(line)
    if any(line.strip() for line in held):
        yield Chunk("".join(held), source, start)


def _cells(line: str) -> list[str]:
    """The cells of a word's row, or none for any other line. Only LitBank's last cell may be empty."""
    if not line.strip() or (line[0] == "#" and ("\t" not in line or _BEGIN.match(line) or _END.match(line))):
        return []
    if "\t" not in line.strip():
        cells = line.split()
        return cells if len(cells) > 1 or "\t" not in line else [*cells, ""]
    cells = line.rstrip("\r").split("\t")
    while not cells[-1].strip() and (not cells[-2].strip() or _is_coreference(cells[-2], len(cells) - 1)):
        cells.pop()  # a stray tab after the last column
    return cells


def _is_coreference(cell: str, width: int) -> bool:
    return (cell == "-" and width in (5, 12)) or (
        any(map(str.isdigit, cell)) and "*" not in cell and ("(" in cell or ")" in cell)
    )


def _document_id(header: str) -> str | None:
    match = _NAME.fullmatch(header.strip())
    name = match and (match[1] or match[2])
    if not match or not name:
        return None
    return f"{name}#{int(match[3])}" if match[3] and int(match[3]) else name


def _read_brackets(cell: str, word: int, row: int, matcher: BracketMatcher, chunk: Chunk) -> None:
    position = 0
    while position < len(cell):
        match = _BRACKET.match(cell, position)
        if not match or not (match[1] or match[3]):
            raise chunk.error(f"the last column should hold coreference brackets, not {cell[:40]!r}", row)
        if match[1]:
            matcher.open(match[2], word, row)
        if match[3]:
            matcher.close(match[2], word, row)
        position = match.end()


def _read_parse_bit(bit: str, tag: str, word: int, row: int, builder: TreeBuilder) -> None:
    before, _, after = bit.partition("*")
    for label in before.split("(")[1:]:
        builder.open(label, word, row)
    builder.open(tag, word, row)
    for _ in range(1 + after.count(")")):
        builder.close(word + 1, row)


def parse(chunk: Chunk) -> Document:
    name = None
    words: list[Word] = []
    sentence_ends = []
    matcher, builder = BracketMatcher(chunk), TreeBuilder(chunk)
    for row, line in enumerate([*chunk.content.split("\n"), ""]):
        cells = _cells(line)
        if not cells:
            if begin := _BEGIN.match(line):
                name = _document_id(begin[1])
            elif line.startswith("#") and not _END.match(line):
                continue
            if builder.open_nodes:
                raise chunk.error("broken tree: the sentence ends with a bracket still open", row - 1)
            sentence_ends.append(len(words))
            continue
        if len(cells) < 2:
            raise chunk.error("a row needs at least a word and a coreference column", row)
        if not words and len(cells) == 10 and cells[0] in ("1", "1-2") and not cells[2].isdigit():
            raise chunk.error("this is CoNLL-U, not CoNLL-2012; name it .conllu or use --from conllu", row)
        word = Word(unescape(cells[min(3, len(cells) - 2)].strip()) or "_")
        if len(cells) > 5 and cells[4] not in _NOTHING:
            word.tag = cells[4]
        if len(cells) > 6 and "*" in cells[5] and (builder.open_nodes or "(" in cells[5]):
            _read_parse_bit(cells[5], word.tag or "XX", len(words), row, builder)
        if len(cells) > 10 and cells[9] not in _NOTHING:
            word.speaker = cells[9]
        if (cell := cells[-1].strip()) not in _NOTHING:
            _read_brackets(cell, len(words), row, matcher, chunk)
        words.append(word)

    document = lay_out(words, sentence_ends, name)
    sentences = document.sentences
    trees = builder.build(document.tokens)
    if [(tree.start, tree.end) for tree in trees] != list(sentences):
        trees = ()
    if len(sentences) == 1 and len(words) > _LONGEST_SENTENCE and not trees:
        sentences = ()
    entities = group_entities(
        (each.label, mention_of(document, each.first, each.last)) for each in matcher.finish()
    )
    return chunk.finish(replace(document, entities=entities, sentences=sentences, trees=trees), "conll")


def _parse_bits(trees: Iterable[Tree]) -> list[str]:
    bits: list[str] = []
    opened = ""
    for tree, entering in walk(trees):
        if tree.children and entering:
            opened += "(" + escape(tree.label)
        elif tree.children:
            bits[-1] += ")"
        elif entering:
            bits.append(opened + "*")
            opened = ""
    return bits


def _blank_rows(grid: Grid) -> str:
    name, part = one_line(grid.document.id), "0"
    if numbered := re.fullmatch(r"(.+)#([1-9][0-9]{0,8})", name):
        name, part = numbered.groups()
    bits = _parse_bits(grid.trees)
    lines = [f"#begin document ({name}); part {part:0>3}"]
    for sentence in grid.sentences:
        for position, index in enumerate(sentence):
            word = escape(grid.word(index)) if bits else grid.word(index).strip() or "_"
            tag, speaker = grid.tokens[index].tag or "-", grid.speaker(index) or "-"
            cells = [name or "-", part, str(position), word, tag, bits[index] if bits else "-", "-", "-", "-"]
            lines.append("\t".join("_".join(cell.split()) for cell in [*cells, speaker, "*", "-"]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def render(document: Document) -> str:
    origin = origin_in(document, "conll")
    if origin and origin.entities == document.entities:
        return origin.content
    grid = Grid(document, origin)
    lines = (origin.content if origin else _blank_rows(grid)).split("\n")
    rows = [(row, cells) for row, line in enumerate(lines) if (cells := _cells(line))]
    blanks = Counter(cells[-1] for _, cells in rows if cells[-1] in _NOTHING)
    blank = blanks.most_common(1)[0][0] if blanks else "-"
    brackets = bracket_cells(
        (Bracketed(str(each.entity), each.first, each.last) for each in grid.placed(nested=True)), "|"
    )
    for word, (row, cells) in enumerate(rows):
        line, old = lines[row], cells[-1].strip()
        start = line.rindex(old) if old else line.index("\t", len("\t".join(cells[:-1]))) + 1
        lines[row] = line[:start] + brackets.get(word, blank) + line[start + len(old) :]
    return "\n".join(lines)
