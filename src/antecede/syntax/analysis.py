"""Tokens, sentences, Penn tags and Penn trees, from the heads on the `fast` encoder."""

from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from antecede.document import Document, Token, Tree
from antecede.network.files import SHIPPED
from antecede.network.passage import Array, read_passage
from antecede.network.runtime import Network
from antecede.syntax.chart import best_splits, build_nodes

_LONGEST_SENTENCE = 150  # words; a longer one is parsed in pieces, which become siblings
_BRACKET_BONUS = 0.5  # in log odds, towards labelling a span


class Analyser:
    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads
        self._network = Network(SHIPPED / "fast")
        self._tags: list[str] = self._network.manifest["tags"]
        chains = self._network.manifest["constituents"]
        self._chains = np.fromiter((tuple(chain.split()) for chain in chains), object)

    def analyse(self, document: Document) -> Document:
        """Fills in whichever of these layers the document lacks."""
        if document.trees and document.tokens and all(token.tag for token in document.tokens):
            return document
        passage = read_passage(document)
        if not len(passage):
            return document
        tokens = document.tokens or tuple(map(Token, passage.starts.tolist(), passage.ends.tolist()))

        def parse(words: slice, states: Array) -> tuple[list[Token], list[tuple[int, Tree]]]:
            return self._parse(tokens[words], passage.sentence[words], states)

        forms = self._network.lexicon.forms(passage.words)
        windows = self._network.map_windows(passage, forms, parse, self._threads)
        trees = []
        for _, group in groupby((pair for _, pairs in windows for pair in pairs), lambda pair: pair[0]):
            nodes = tuple(node for _, node in group)
            start, end = nodes[0].start, nodes[-1].end
            trees.append(
                Tree("ROOT", start, end, nodes if len(nodes) == 1 else (Tree("S", start, end, nodes),))
            )
        return replace(
            document,
            tokens=tuple(token for tagged, _ in windows for token in tagged),
            sentences=document.sentences or passage.sentence_spans(),
            trees=document.trees or tuple(trees),
        )

    def _parse(
        self, tokens: tuple[Token, ...], sentence: Array, states: Array
    ) -> tuple[list[Token], list[tuple[int, Tree]]]:
        """One window's tagged tokens, and its topmost nodes with the number of their sentence."""
        changes = [0, *(np.flatnonzero(np.diff(sentence)) + 1).tolist(), len(tokens)]
        cuts = [
            *(cut for start, end in pairwise(changes) for cut in range(start, end, _LONGEST_SENTENCE)),
            len(tokens),
        ]
        reach = np.repeat(cuts[1:], np.diff(cuts)) - np.arange(len(tokens))
        inside = np.arange(reach.max()) < reach[:, None]  # [first word, length - 1]
        firsts, extras = inside.nonzero()
        tag_scores, span_scores = self._network.parser(states=states, firsts=firsts, lasts=firsts + extras)

        gains, labels = np.zeros(inside.shape, np.float32), np.zeros(inside.shape, np.int64)
        gains[inside] = span_scores[:, 1:].max(1) - span_scores[:, 0] + _BRACKET_BONUS
        labels[inside] = span_scores[:, 1:].argmax(1) + 1
        labelled = gains > 0
        labelled[cuts[:-1], np.diff(cuts) - 1] = True  # a sentence is always a constituent
        splits = best_splits(np.log1p(np.maximum(gains, 0)))

        tagged = [
            Token(token.start, token.end, token.tag or self._tags[tag], token.governor, token.relation)
            for token, tag in zip(tokens, tag_scores.argmax(1).tolist(), strict=True)
        ]
        leaves = [Tree(str(token.tag), token.start, token.end) for token in tagged]
        chains = self._chains[labels * labelled].tolist()
        return tagged, [
            (int(sentence[start]), node)
            for start, end in pairwise(cuts)
            for node in build_nodes(leaves, chains, splits, start, end - start)
        ]
