"""Hobbs's (1976) walk over parse trees, which offers a pronoun's candidate antecedents in order."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from antecede.syntax.head_rules import CLAUSES
from antecede.syntax.parse import Node, Parse

REACH = 400  # words either side of the pronoun; the bound keeps a whole text linear

_NOUN_PHRASES = frozenset({"NP", "PRP$"})
_BARRIERS = CLAUSES | {"NP"}
_FIRST, _STOP = attrgetter("first"), attrgetter("stop")


class Offer(NamedTuple):
    node: Node
    step: int  # which of Hobbs's steps offered it


def hobbs_walk(parse: Parse, pronoun: int, *, reflexive: bool = False) -> Iterator[Offer]:
    """The candidates for the pronoun at a word number, each head once, as the largest phrase met first.

    A reflexive takes the noun phrases that step 3 refuses, and stays within its sentence.
    """
    met = {pronoun}
    for node, step in _steps(parse, pronoun, reflexive):
        if node.head not in met:
            met.add(node.head)
            if step:
                yield Offer(node, step)


def _steps(parse: Parse, pronoun: int, reflexive: bool) -> Iterator[tuple[Node, int]]:
    """Step 0 marks a phrase that is ruled out, so that no later step offers a part with the same head."""
    earliest = pronoun - REACH
    start = parse.leaves[pronoun]
    while start.parent and start.parent.label == "NP" and start.parent.head == pronoun:  # step 1
        start = start.parent

    for turn, path in enumerate(_climbs(start)):  # steps 2, 5 and 9
        top = path[0]
        if top.label == "NP":  # step 6
            yield top, 6 if turn and _outside_n_bar(parse, top, path[1], pronoun) else 0
        for node, shielded in _left_of(path, earliest):  # steps 3 and 7
            if turn:
                yield node, 7
            else:
                yield node, 3 if shielded != reflexive else 0
        if turn and top.label in CLAUSES:  # step 8
            yield from ((node, 8) for node in _right_of(path, pronoun + REACH))

    if not reflexive:  # step 4
        for sentence in range(parse.sentence_of[pronoun] - 1, -1, -1):
            root = parse.roots[sentence]
            if root.stop <= earliest:
                break
            if root.label in _NOUN_PHRASES:
                yield root, 4
            yield from ((node, 4) for node, _ in _left_of([root], earliest))


def _climbs(node: Node) -> Iterator[list[Node]]:
    """Each next NP or S, with the path down from it to the one before."""
    path = [node]
    for ancestor in node.ancestors():
        path.append(ancestor)
        if ancestor.parent is None or (ancestor.label in _BARRIERS and not _shares_subject(ancestor)):
            yield path[::-1]
            path = [ancestor]


def _shares_subject(clause: Node) -> bool:
    """Hobbs's trees restore the subject of "to see him" in "Tom hoped to see him"; Penn's may not."""
    verb_phrase = clause.parent
    return (
        clause.label == "S"
        and clause.children[0].label == "VP"
        and verb_phrase is not None
        and verb_phrase.label == "VP"
        and verb_phrase.children[0].stop == clause.first
    )


def _outside_n_bar(parse: Parse, phrase: Node, branch: Node, pronoun: int) -> bool:
    """Penn trees have no N-bar. Take it to hold everything up to the head, any "of" phrase, and a clause
    whose own subject is the pronoun, as in "the book that it replaced".
    """
    if branch.first <= phrase.head or parse.lower[branch.first] == "of" or parse.tags[phrase.head] == "CC":
        return False
    return not (branch.label == "SBAR" and pronoun == branch.children[-1].first)


def _left_of(path: Sequence[Node], earliest: int) -> Iterator[tuple[Node, bool]]:
    """Noun phrases left of a path, breadth first, and whether an NP or S lies between each and the top."""
    limit = path[-1].first if len(path) > 1 else path[0].stop
    queue = deque([(path[0], False)])
    while queue:
        node, shielded = queue.popleft()
        children = node.children
        if node.first < earliest:
            children = children[bisect_right(children, earliest, key=_STOP) : _before(children, limit)]
        for child in children:
            if child.first >= limit:
                break
            beside_path = child.stop <= limit
            if beside_path and child.label in _NOUN_PHRASES:
                yield child, shielded
            if child.children:
                queue.append((child, shielded or (beside_path and child.label in _BARRIERS)))


def _right_of(path: Sequence[Node], latest: int) -> Iterator[Node]:
    """Noun phrases right of a path, breadth first, without going below any NP or S."""
    bottom = path[-1]
    queue = deque([path[0]])
    while queue:
        children = queue.popleft().children
        for child in children[bisect_right(children, bottom.stop, key=_STOP) : _before(children, latest)]:
            on_path = child.first < bottom.stop
            if not on_path and child.label == "NP":
                yield child
            elif on_path or child.label not in _BARRIERS:
                queue.append(child)


def _before(children: Sequence[Node], word: int) -> int:
    return bisect_left(children, word, key=_FIRST)
