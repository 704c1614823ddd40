"""Bracketed trees, for Penn files and the parse bits of CoNLL-2012."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from antecede.document import Token, Tree
from antecede.formats.chunks import Chunk

MAX_DEPTH = 1000
_ENTITY_TAG = re.compile(r"(.*?)((?:#\d+)*)")


@dataclass(slots=True)
class Node:
    """A constituent over words[first:stop], before the words have offsets."""

    label: str
    first: int
    stop: int = 0
    children: int = 0
    entities: list[str] = field(default_factory=list)
    place: int = 0  # where the file has it


class TreeBuilder:
    """Collects nodes in the order that they close. Nothing recurses, so depth costs no stack."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self.open_nodes: list[Node] = []
        self.nodes: list[Node] = []

    def open(self, label: str, word: int, row: int, place: int = 0) -> None:
        if len(self.open_nodes) >= MAX_DEPTH:
            raise self._chunk.error(f"a tree is nested more than {MAX_DEPTH:,} deep", row)
        entities = []
        if "#" in label and (match := _ENTITY_TAG.fullmatch(label)):
            label, entities = match[1], match[2].split("#")[1:]
        self.open_nodes.append(Node(label, word, entities=entities, place=place))

    def close(self, stop: int, row: int) -> None:
        if not self.open_nodes:
            raise self._chunk.error("broken tree: ')' closes nothing", row)
        node = self.open_nodes.pop()
        if stop > node.first:  # a node that holds only traces is left out
            node.stop = stop
            self.nodes.append(node)
            if self.open_nodes:
                self.open_nodes[-1].children += 1

    def build(self, tokens: Sequence[Token]) -> tuple[Tree, ...]:
        built: list[Tree] = []
        for node in self.nodes:
            cut = len(built) - node.children
            children = tuple(built[cut:])
            label = node.label or "ROOT"
            built[cut:] = [Tree(label, tokens[node.first].start, tokens[node.stop - 1].end, children)]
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
