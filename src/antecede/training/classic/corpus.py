"""Labelled documents, matched with the phrases that the resolvers find in them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from antecede.document import Document, Span, Tree
from antecede.errors import InputError
from antecede.formats import decode, read_documents
from antecede.formats.trees import walk
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading, with_trees


class Key:
    """Which of a document's own entities each phrase belongs to, by span or else by head."""

    def __init__(self, reading: Reading) -> None:
        self.entity_of: dict[Phrase, int] = {}
        self.link_type_of: dict[Phrase, str | None] = {}
        self._tokens = reading.document.tokens
        by_span: dict[Span, list[Phrase]] = {}
        for each in reading.phrases:
            by_span.setdefault(each.span, []).append(each)
        for number, entity in enumerate(reading.document.entities):
            for mention in entity.mentions:
                phrases = by_span.get(mention.span, [])
                if not phrases and (words := reading.parse.words_in(mention.span)):
                    marked = reading.parse.words_in(mention.head) if mention.head else ()
                    heads = (reading.parse.head_of(words), *marked)
                    headed = next(filter(None, map(reading.headed_by.get, heads)), None)
                    phrases = [headed] if headed and headed not in self.entity_of else []
                for phrase in phrases:
                    self.entity_of[phrase] = number
                    self.link_type_of[phrase] = mention.link_type

    def corefer(self, one: Phrase, other: Phrase | None) -> bool:
        return other in self.entity_of and self.entity_of.get(one) == self.entity_of[other]

    def may_be_appositive(self, phrase: Phrase) -> bool:
        """By its link's type or its dependency, since GUM types many appositives as plain coreference."""
        own = self._tokens[max(phrase.first, phrase.base.start) : phrase.head + 1]
        return self.link_type_of.get(phrase) in (None, "appos") or any(
            each.relation == "appos" for each in own
        )

    def with_earlier(self, reading: Reading) -> Iterator[tuple[Phrase, list[Phrase]]]:
        """Each phrase with its entity's phrases so far. The list grows once the next is asked for."""
        chains: dict[int, list[Phrase]] = {}
        for phrase in reading.phrases:
            chain = chains.setdefault(self.entity_of[phrase], []) if phrase in self.entity_of else []
            yield phrase, chain
            chain.append(phrase)


def with_trees_of(document: Document, treebank: Document) -> Document:
    """Move trees over the same tokens, but other spacing, onto a document."""
    if len(document.tokens) != len(treebank.tokens):
        counts = f"{len(treebank.tokens)} words, but the document has {len(document.tokens)}"
        raise InputError(f"the trees have {counts}", str(document.id))
    tokens = iter(document.tokens)
    levels: list[list[Tree]] = [[]]
    for tree, opening in walk(treebank.trees):
        if opening:
            levels.append([])
            continue
        children = levels.pop()
        first, last = (children[0], children[-1]) if children else [next(tokens)] * 2
        levels[-1].append(Tree(tree.label, first.start, last.end, tuple(children)))
    return replace(document, trees=tuple(levels[0]))


def read_ids(path: Path) -> list[str]:
    return [line.strip() for line in decode(path.read_bytes(), str(path)).splitlines() if line.strip()]


def parsed(
    documents: Iterable[Document], trees: Path | None, threads: int | None, known: Iterable[Document] = ()
) -> Iterator[Document]:
    """Trees come from a folder of ID.ptb files, a known document with the same words, or the parser."""
    by_words = {(document.text, len(document.tokens)): document for document in known}
    for document in documents:
        twin = by_words.get((document.text, len(document.tokens)))
        if trees:
            for treebank in read_documents(trees / f"{document.id}.ptb"):
                yield with_trees_of(document, treebank)
        else:
            yield replace(document, trees=twin.trees) if twin else with_trees(document, threads)
