"""AT&T's passage ranking and answer selection, as Morton (2000) gives them in Table 7."""

import math
from collections import Counter

import numpy as np

from antecede.qa.answers import ANSWER_BYTES, Answer, Passage
from antecede.qa.matches import Floats, Matches
from antecede.qa.store import SENTENCE_BITS, Integers, Store
from antecede.qa.terms import content_terms

_BIGRAM_CREDIT = 0.25
_PASSAGE_BYTES = 500
_NEIGHBOURS = ((-1, 0.5), (1, 0.5), (-2, 0.25), (2, 0.25))
_MOST_SIMILAR = 0.5


def sentence_scores(matches: Matches) -> Floats:
    weights, places = matches.weights, matches.places
    presence = matches.presence()
    scores = weights @ presence
    for row, (first, second) in enumerate(matches.bigrams):
        scores += _BIGRAM_CREDIT * min(weights[first], weights[second]) * matches.paired[row, places]
    covered = presence > 0
    size = matches.sizes[places]
    spanned: dict[
        int, Integers
    ] = {}  # for each side, the bytes of the adjoining sentence that the passage holds
    for distance, share in _NEIGHBOURS:
        gained = matches.presence(distance) * ~covered
        added = matches.sizes[places + distance]
        if abs(distance) == 2:  # reaching it takes in the sentence between
            added = added + matches.sizes[places + distance // 2] - spanned[distance // 2]
        taken = gained.any(axis=0) & (size + added <= _PASSAGE_BYTES)
        spanned[distance] = added * taken
        size = size + spanned[distance]
        scores += share * (weights @ gained) * taken
        covered |= (gained > 0) & taken
    return scores


def answer(store: Store, matches: Matches, question: str, coref: bool, count: int) -> list[Answer]:
    scores = sentence_scores(matches)
    order = np.lexsort((-matches.sizes[matches.places], -scores.round(9)))
    best_of_each = order[np.sort(np.unique(matches.documents[order], return_index=True)[1])]
    answers: list[Answer] = []
    shown: list[Counter[str]] = []
    for id, score in zip(matches.ids[best_of_each].tolist(), scores[best_of_each].tolist(), strict=True):
        sentences = store.sentences((id - 1, id, id + 1))
        vector = Counter(content_terms(sentences[id].text))
        if any(_cosine(vector, other) > _MOST_SIMILAR for other in shown):
            continue
        shown.append(vector)
        passage = Passage(sentences, id, coref)
        span = passage.sentence
        if passage.size(span) < ANSWER_BYTES:
            span = passage.backwards(span)
        answers.append(passage.answer(passage.onwards(span), store.id_of(id >> SENTENCE_BITS), score))
        if len(answers) == count:
            break
    return answers


def _cosine(first: Counter[str], second: Counter[str]) -> float:
    product = sum(count * second[term] for term, count in first.items())
    return product and product / (math.hypot(*first.values()) * math.hypot(*second.values()))
