"""Bracketed trees, for Penn files and the parse bits of CoNLL-2012."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from antecede.document import Token, Tree
from antecede.formats.chunks import Chunk

MAX_DEPTH = 1000
# The label of a bracket that only marks a mention where the tree has no constituent.
MENTION_LABEL = "MENTION"


@dataclass(slots=True, eq=False)
class Node:
    """A constituent over words[first:stop], before the words have offsets."""

    label: str
    first: int
    parent: "Node | None"
    stop: int = 0
    children: int = 0
    entities: Sequence[str] = ()
    # Offsets in a Penn file: of the two brackets, and around the entity tags.
    opening: int = 0
    closing: int = 0
    tags: tuple[int, int] = (0, 0)

    @property
    def marks_only(self) -> bool:
        return self.label == MENTION_LABEL and self.parent is not None and self.children > 0


class TreeBuilder:
    """Collects nodes in the order that they close. Nothing recurses, so depth costs no stack."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self.open_nodes: list[Node] = []
        self.nodes: list[Node] = []

    def open(self, label: str, word: int, row: int) -> Node:
        if len(self.open_nodes) >= MAX_DEPTH:
            raise self._chunk.error(f"a tree is nested more than {MAX_DEPTH:,} deep", row)
        node = Node(label, word, self.open_nodes[-1] if self.open_nodes else None)
        self.open_nodes.append(node)
        return node

    def close(self, stop: int, row: int) -> Node:
        if not self.open_nodes:
            raise self._chunk.error("broken tree: ')' closes nothing", row)
        node = self.open_nodes.pop()
        node.stop = stop
        self.nodes.append(node)
        if node.parent and stop > node.first:
            node.parent.children += node.children if node.marks_only else 1
        return node

    def build(self, tokens: Sequence[Token]) -> tuple[Tree, ...]:
        """A node that holds only traces is left out."""
        return assemble(
            (node.label or "ROOT", tokens[node.first].start, tokens[node.stop - 1].end, node.children)
            for node in self.nodes
            if node.stop > node.first and not node.marks_only
        )


def assemble(nodes: Iterable[tuple[str, int, int, int]]) -> tuple[Tree, ...]:
    """Trees from each node's label, start, end and number of children, with children before parents."""
    built: list[Tree] = []
    for label, start, end, children in nodes:
        cut = len(built) - children
        built[cut:] = [Tree(label, start, end, tuple(built[cut:]))]
    return tuple(built)


def walk(trees: Iterable[Tree]) -> Iterator[tuple[Tree, bool]]:
    """Each node twice: with True on the way in, and with False on the way out."""
    pending = [(tree, True) for tree in trees][::-1]
    while pending:
        tree, entering = pending.pop()
        yield tree, entering
        if entering:
            pending.append((tree, False))
            pending.extend((child, True) for child in reversed(tree.children))
