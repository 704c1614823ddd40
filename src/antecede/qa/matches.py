"""Retrieval: the best documents for a question, and where its terms fall in their sentences."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from antecede.errors import InputError
from antecede.qa.entries import CHAIN_MARK, NAME_MARK
from antecede.qa.store import POSITION_BITS, SENTENCE_BITS, Integers, Store
from antecede.qa.terms import content_terms, terms

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

DOCUMENTS_RETRIEVED = 50
CHAIN_WEIGHT = 0.9
MOST_TERMS = 100
_MARGIN = 2  # empty places around each document, so that no sentence has a neighbour in another


@dataclass(frozen=True, slots=True)
class Matches:
    """The retrieved documents' sentences lie in one row of places. The candidates are those with a term."""

    terms: list[str]
    weights: Floats  # [term] AT&T's query weights
    rarities: Floats  # [term] inverse frequency among all sentences
    bigrams: list[tuple[int, int]]  # of terms
    document_scores: Floats  # [document]
    document_sentences: Integers  # [document]
    document_counts: Integers  # [term, document]
    sizes: Integers  # [place] in bytes; 0 in a margin
    own: Flags  # [term, place]
    named: Flags  # [term, place] through the name of an entity that the sentence mentions
    chained: Flags  # [term, place] through any of that entity's mentions, its name included
    paired: Flags  # [bigram, place]
    places: Integers  # [candidate]
    documents: Integers  # [candidate]
    ids: Integers  # [candidate] in the store

    def presence(self, distance: int = 0) -> Floats:
        """[term, candidate]: how far each term counts as occurring in the sentence so far on."""
        places = self.places + distance
        return np.where(self.own[:, places], 1.0, CHAIN_WEIGHT * self.chained[:, places])


def find_matches(store: Store, question: str, coref: bool) -> Matches | None:
    sequence = content_terms(question) or terms(question)
    if len(set(sequence)) > MOST_TERMS:
        raise InputError(f"a question may have at most {MOST_TERMS} different words")
    postings = {term: found for term in dict.fromkeys(sequence) if (found := store.postings(term)).size}
    if not postings:
        return None
    lengths, all_sentences = store.lengths()
    counts = np.stack(
        [
            np.bincount(found >> POSITION_BITS + SENTENCE_BITS, minlength=len(lengths))
            for found in postings.values()
        ]
    )
    repeats = np.array([sequence.count(term) for term in postings])
    weights, scores = _vector_match(counts, repeats, lengths)
    matching = np.flatnonzero(scores)
    documents = np.sort(matching[np.argsort(-scores[matching], kind="stable")[:DOCUMENTS_RETRIEVED]])

    margin = bytes(4 * _MARGIN)
    blobs = store.sizes(documents.tolist())
    sizes = np.frombuffer(margin.join([b"", *blobs, b""]), np.uint32).astype(np.int64)
    sentences = np.array([len(blob) // 4 for blob in blobs])
    firsts = np.cumsum(sentences + _MARGIN) - sentences
    first_place = np.zeros(len(lengths), np.int64)
    first_place[documents] = firsts

    def marked(lists: list[Integers]) -> Flags:
        flags = np.zeros((len(lists), len(sizes)), np.bool_)
        if lists:
            ids = np.concatenate(lists) >> POSITION_BITS
            rows = np.repeat(np.arange(len(lists)), [len(found) for found in lists])
            first = first_place[ids >> SENTENCE_BITS]
            kept = first > 0
            flags[rows[kept], first[kept] + (ids[kept] & (1 << SENTENCE_BITS) - 1)] = True
        return flags

    own = marked(list(postings.values()))
    named = chained = np.zeros_like(own)
    if coref:
        named = marked([store.postings(NAME_MARK + term) for term in postings])
        chained = named | marked([store.postings(CHAIN_MARK + term) for term in postings])
    pairs = [pair for pair in dict.fromkeys(pairwise(sequence)) if postings.keys() >= set(pair)]
    paired = marked([_followed(postings[first], postings[second]) for first, second in pairs])
    places = np.flatnonzero((own | chained).any(axis=0))
    owners = np.searchsorted(firsts, places, side="right") - 1
    found_terms = list(postings)
    frequencies = counts.sum(axis=1)
    return Matches(
        terms=found_terms,
        weights=weights,
        rarities=np.log1p(all_sentences / frequencies),
        bigrams=[(found_terms.index(first), found_terms.index(second)) for first, second in pairs],
        document_scores=scores[documents],
        document_sentences=sentences,
        document_counts=counts[:, documents],
        sizes=sizes,
        own=own,
        named=named,
        chained=chained,
        paired=paired,
        places=places,
        documents=owners,
        ids=(documents[owners] << SENTENCE_BITS) + places - firsts[owners],
    )


def _vector_match(counts: Integers, repeats: Integers, lengths: Integers) -> tuple[Floats, Floats]:
    """SMART's dnb weights for documents and dtn for the query: each term's weight, each document's score."""
    total = np.count_nonzero(lengths)
    weights = _damped(repeats) * np.log((total + 1) / np.count_nonzero(counts, axis=1))
    rows, documents = np.nonzero(counts)
    sums = np.bincount(documents, weights[rows] * _damped(counts[rows, documents]), len(lengths))
    return weights, sums / (0.8 + 0.2 * lengths * total / lengths.sum())


def _damped(counts: Integers) -> Floats:
    return np.asarray(1 + np.log1p(np.log(counts)))


def _followed(first: Integers, second: Integers) -> Integers:
    """The postings of one term that the other comes straight after."""
    nearest = np.searchsorted(second, first + 1).clip(max=len(second) - 1)
    return np.asarray(first[second[nearest] == first + 1])
