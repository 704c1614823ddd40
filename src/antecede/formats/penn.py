"""Penn Treebank files, with an entity as a `#number` suffix on a label."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from antecede.document import Document, Tree
from antecede.formats.chunks import Chunk
from antecede.formats.layout import Word, escape, group_entities, lay_out, mention_of, unescape
from antecede.formats.trees import MENTION_LABEL, Node, TreeBuilder, walk
from antecede.formats.writing import Edit, Grid, origin_in, splice, warn_dropped, well_nested

# To any other reader of Penn trees, a form feed is just white space.
DOCUMENT_BREAK = "\f\n"
_PIECE = re.compile(
    r"\(\s*+([^\s()]*+)(?:\s++([^\s()]++)\s*+\))?|\)|^\*x\*.*|[^\s()]+", re.ASCII | re.MULTILINE
)


def split(lines: Iterable[str], source: str) -> Iterator[Chunk]:
    held: list[str] = []
    start = 1
    for number, line in enumerate(lines, 1):
        if line.rstrip("\r\n") == "\f":
            yield Chunk("".join(held), source, start)
            held, start = [], number + 1
        else:
            held.append(line)
    yield Chunk("".join(held), source, start)


def _read(chunk: Chunk) -> tuple[list[Word], list[int], TreeBuilder]:
    words: list[Word] = []
    sentence_ends = []
    builder = TreeBuilder(chunk)
    row = root_row = position = 0
    for match in _PIECE.finditer(chunk.content):
        row += chunk.content.count("\n", position, match.start())
        position = match.start()
        label, form = match.groups()
        if label is not None:
            if not builder.open_nodes:
                root_row = row
            node = builder.open(label, len(words), row)
            if "#" in label:
                parts = label.split("#")
                cut = len(parts)
                while cut > 1 and parts[cut - 1].isdigit():
                    cut -= 1
                node.label, node.entities = "#".join(parts[:cut]), parts[cut:]
            node.opening, node.tags = position, (match.start(1) + len(node.label), match.end(1))
            if form is None:
                continue
            if node.label != "-NONE-":
                words.append(Word(unescape(form), node.label))
        elif match[0].startswith("*x*"):  # the Treebank's copyright header
            continue
        elif match[0] != ")":
            raise chunk.error(f"broken tree: {match[0][:40]!r} is not a word under a tag of its own", row)
        builder.close(len(words), row).closing = match.end() - 1
        if not builder.open_nodes:
            sentence_ends.append(len(words))
    if builder.open_nodes:
        raise chunk.error("broken tree: the bracket that opens here is never closed", root_row)
    return words, sentence_ends, builder


def parse(chunk: Chunk) -> Document:
    words, sentence_ends, builder = _read(chunk)
    document = lay_out(words, sentence_ends)
    entities = group_entities(
        (label, mention_of(document, node.first, node.stop - 1))
        for node in builder.nodes
        if node.stop > node.first
        for label in node.entities
    )
    return chunk.finish(replace(document, entities=entities, trees=builder.build(document.tokens)), "penn")


def _flat_trees(grid: Grid) -> Iterator[Tree]:
    for sentence in grid.sentences:
        tokens = grid.tokens[sentence.start : sentence.stop]
        leaves = tuple(Tree(token.tag or "XX", token.start, token.end) for token in tokens)
        yield Tree("ROOT", tokens[0].start, tokens[-1].end, leaves)


def _bare_trees(grid: Grid) -> str:
    lines = []
    for root in grid.trees or _flat_trees(grid):
        pieces = []
        for tree, entering in walk([root]):
            if entering:
                word = "" if tree.children else " " + escape(grid.document.text[tree.start : tree.end])
                pieces.append(f" ({escape(tree.label)}{word}")
            else:
                pieces.append(")")
        lines.append("".join(pieces)[1:] + "\n")
    return "".join(lines)


def _nodes(content: str, document: Document) -> list[Node]:
    return _read(Chunk(content, str(document.id)))[2].nodes


def _without_entities(content: str, document: Document) -> str:
    edits = []
    for node in _nodes(content, document):
        if node.marks_only:
            space = content[node.tags[1]] == " "
            edits += [Edit(node.opening, node.tags[1] + space), Edit(node.closing, node.closing + 1)]
        elif node.entities:
            edits.append(Edit(*node.tags))
    return splice(content, edits)


def render(document: Document) -> str:
    origin = origin_in(document, "penn")
    if origin and origin.entities == document.entities:
        return origin.content
    grid = Grid(document, origin)
    content = _without_entities(origin.content, document) if origin else _bare_trees(grid)
    placed = grid.placed()
    starting: dict[int, list[Node]] = {each.first: [] for each in placed}  # from the word up
    ending: dict[int, list[Node]] = {each.last: [] for each in placed}
    for node in _nodes(content, document):
        if node.stop > node.first:
            starting.get(node.first, []).append(node)
            ending.get(node.stop - 1, []).append(node)

    edits, unbracketed = [], {}
    for each in placed:
        left = [node for node in starting[each.first] if node.stop <= each.last + 1]
        right = [node for node in ending[each.last] if node.first >= each.first]
        if same := [node for node in left if node.stop == each.last + 1]:
            node = next((node for node in reversed(same) if node.label.startswith("NP")), same[0])
            edits.append(Edit(*node.tags, f"#{each.entity}"))
        elif left[-1].parent and left[-1].parent is right[-1].parent:
            unbracketed[each] = left[-1].opening, right[-1].closing + 1
        else:
            warn_dropped(document, each.mention, "crosses a bracket of the tree")
    openers, closers = [], []
    for each in well_nested(document, unbracketed):
        start, end = unbracketed[each]
        openers.append(Edit(start, start, f"({MENTION_LABEL}#{each.entity} "))
        closers.append(Edit(end, end, ")"))
    return splice(content, closers + openers + edits)
