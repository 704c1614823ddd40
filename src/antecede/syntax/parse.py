"""A document's trees in a form that can be walked: with parents, heads and word numbers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from antecede.document import Document, Span, Tree
from antecede.syntax.head_rules import NAME_TAGS, NOUN_TAGS, PUNCTUATION_TAGS, head_child

_WRAPPERS = frozenset({"", "ROOT", "TOP", "S1"})
_CONJUNCT_ENDS = NOUN_TAGS | {"PRP"}


class Node:
    """A constituent over the words from `first` up to, but not including, `stop`."""

    __slots__ = ("children", "first", "head", "label", "parent", "stop")

    def __init__(self, label: str, children: Sequence[Node] = (), word: int = 0) -> None:
        self.label = label
        self.children = children
        self.parent: Node | None = None
        self.first: int = children[0].first if children else word
        self.stop: int = children[-1].stop if children else word + 1
        self.head: int = word
        if children:
            self.head = children[head_child(label, [child.label for child in children])].head
            for child in children:
                child.parent = self

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def covers(self, word: int) -> bool:
        return self.first <= word < self.stop


class Parse:
    """The words of a document, numbered from 0, and one tree for each sentence.

    Function tags, traces and the outer bracket are dropped, and the conjuncts and possessor of a flat
    noun phrase become noun phrases.
    """

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.words: list[str] = []
        self.leaves: list[Node] = []
        self.roots: list[Node] = []
        self.sentence_of: list[int] = []
        for tree in document.trees:
            if root := self._build(tree):
                self.sentence_of += [len(self.roots)] * (root.stop - root.first)
                self.roots.append(root)
        self.lower = [word.lower().replace("’", "'") for word in self.words]
        self.tags = [leaf.label for leaf in self.leaves]

    def span(self, first: int, stop: int) -> Span:
        return Span(self.starts[first], self.ends[stop - 1])

    def words_in(self, span: Span) -> range:
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def word_at(self, index: int) -> str:
        return self.lower[index] if 0 <= index < len(self.lower) else ""

    def tag_at(self, index: int) -> str:
        return self.tags[index] if 0 <= index < len(self.tags) else ""

    def projections(self, word: int) -> list[Node]:
        """The nodes that a word heads, from its own leaf upwards."""
        nodes = [self.leaves[word]]
        while (parent := nodes[-1].parent) and parent.head == word:
            nodes.append(parent)
        return nodes

    def head_of(self, words: range) -> int:
        """The head of any run of words, whether or not it is a constituent."""
        inside = [word for word in words if self.tags[word] not in PUNCTUATION_TAGS] or list(words)

        def reach(word: int) -> tuple[int, bool, int]:
            top = self.projections(word)[-1]
            size = min(top.stop, words.stop) - max(top.first, words.start)
            outermost = top.parent is None or top.parent.head not in words
            return size * outermost, outermost and self.tags[word] in NOUN_TAGS, word

        return max(inside, key=reach)

    def _build(self, tree: Tree) -> Node | None:
        while _category(tree.label) in _WRAPPERS and len(tree.children) == 1:
            tree = tree.children[0]
        top: list[Node] = []
        stack = [("", iter((tree,)), top)]
        while stack:
            label, pending, built = stack[-1]
            for child in pending:
                if child.children:
                    stack.append((_category(child.label), iter(child.children), []))
                    break
                if child.end > child.start and child.label != "-NONE-":
                    built.append(self._add_word(child))
            else:
                stack.pop()
                if stack and built:
                    stack[-1][2].append(self._constituent(label, built))
        return top[0] if top else None

    def _add_word(self, word: Tree) -> Node:
        leaf = Node(word.label, word=len(self.leaves))
        self.leaves.append(leaf)
        self.starts.append(word.start)
        self.ends.append(word.end)
        self.words.append(self.text[word.start : word.end])
        return leaf

    def _constituent(self, label: str, children: list[Node]) -> Node:
        if label in ("NP", "NX") and len(children) > 1:
            children = self._with_conjuncts(_with_possessor(self._with_names_whole(children)))
        return Node(label, children)

    def _with_names_whole(self, children: list[Node]) -> list[Node]:
        """Flatten "[Maren] [Okafor]" and "[her brother] [Daniel]", which are one mention each."""
        first, second = children[-2:]
        name = second.label == "NP" and all(child.label in NAME_TAGS for child in second.children)
        if not name or self.leaves[first.stop - 1].label not in NOUN_TAGS:
            return children
        if first.children and (first.label != "NP" or first.head != first.stop - 1):
            return children
        return [*children[:-2], *(first.children or [first]), *second.children]

    def _with_conjuncts(self, children: list[Node]) -> list[Node]:
        labels = [child.label for child in children]
        if "CC" not in labels[1:-1]:
            return children
        conjunction = labels.index("CC", 1)
        if "NX" in labels[:conjunction] and "NX" in labels[conjunction:]:
            for child in children:
                child.label = "NP" if child.label == "NX" else child.label
            return children
        before = labels[conjunction - 1 - (labels[conjunction - 1] == ",")]
        names_modify = labels[conjunction + 1] in NAME_TAGS and labels[-1] in ("NN", "NNS")
        ampersand = self.words[children[conjunction].first] == "&"
        # "the Food and Drug Administration"
        one_name = (
            labels[0] == "DT" and set(labels[1:]) <= {"CC", *NAME_TAGS} and conjunction < len(labels) - 2
        )
        if before not in _CONJUNCT_ENDS or names_modify or ampersand or one_name or "NP" in labels:
            return children
        regrouped: list[Node] = []
        conjunct: list[Node] = []
        for child in children:
            if child.label in ("CC", ",", "POS"):
                regrouped += [Node("NP", conjunct), child] if conjunct else [child]
                conjunct = []
            else:
                conjunct.append(child)
        return [*regrouped, Node("NP", conjunct)] if conjunct else regrouped


def _with_possessor(children: list[Node]) -> list[Node]:
    for index, child in enumerate(children[1:-1], 2):
        if child.label == "POS":
            return [Node("NP", children[:index]), *children[index:]]
    return children


@lru_cache(maxsize=1024)
def _category(label: str) -> str:
    return re.split(r"[-=#]", label, maxsplit=1)[0]
