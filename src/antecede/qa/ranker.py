"""The default ranker: a linear model over the matches, and a second that reads the best sentences."""

import json
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from antecede.document import Span
from antecede.qa.answers import ANSWER_BYTES, Answer, Passage
from antecede.qa.entries import Sentence
from antecede.qa.expectation import Expectation
from antecede.qa.matches import CHAIN_WEIGHT, Floats, Matches
from antecede.qa.store import SENTENCE_BITS, Integers, Store
from antecede.qa.terms import STOP_MARK, WORD, term, terms

FORMAT_VERSION = 1
WEIGHTS_FILE = Path(__file__).with_name("ranker.json")
SENTENCES_READ = 16

_WINDOW_STEP = 50  # characters
_LONGEST_READ = 4000  # characters of one sentence


@cache
def stage_weights(stage: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())[stage]
    return weights


def match_features(matches: Matches) -> dict[str, Floats]:
    """[candidate] for each feature. Term weights add up to 1."""
    places, documents = matches.places, matches.documents
    weights = matches.rarities / matches.rarities.sum()
    own = matches.own[:, places]
    present = np.maximum(own, CHAIN_WEIGHT * matches.named[:, places])
    missing = ~matches.chained[:, places] & ~own
    before, after = matches.own[:, places - 1], matches.own[:, places + 1]
    nearby = matches.own[:, places - 2] | matches.own[:, places + 2]
    counts = matches.document_counts
    # A term that fills its document, as "Lincoln" does his biography, says little about which sentence.
    local = np.log((matches.document_sentences + 20) / (counts + 1)).clip(0) / len(weights) / 4
    topical = np.log1p(counts) * weights[:, None]
    coverage = weights @ present
    pair_weights = np.array([min(weights[first], weights[second]) for first, second in matches.bigrams])
    return {
        "terms": coverage,
        "terms squared": coverage**2,
        "terms, unweighted": present.mean(axis=0),
        "terms rare in the document": (local[:, documents] * present).sum(axis=0),
        "terms of other mentions": weights @ ~(missing | (present > 0)),
        "bigrams": pair_weights @ matches.paired[:, places],
        "terms in the sentence before": weights @ (before & missing),
        "terms in the sentence after": weights @ (after & missing & ~before),
        "terms two sentences away": weights @ (nearby & missing & ~before & ~after),
        "terms shared with neighbours": weights @ (before | after),
        "document's score": (matches.document_scores / matches.document_scores.max())[documents],
        "document's terms": (weights @ (counts > 0))[documents],
        "document's topic": topical.sum(axis=0)[documents],
        "document's length": np.log(matches.document_sentences)[documents],
        "length": np.log(matches.sizes[places] + 20.0),
        "length past an answer's": np.log(matches.sizes[places].clip(ANSWER_BYTES) / ANSWER_BYTES),
        "place in the document": np.log1p(matches.ids & (1 << SENTENCE_BITS) - 1),
    }


@dataclass(frozen=True, slots=True)
class Shortlist:
    candidates: Integers
    ids: list[int]
    sentences: dict[int, Sentence]
    features: dict[str, Floats]


def shortlist(store: Store, matches: Matches, question: str, coref: bool, count: int) -> Shortlist:
    features = match_features(matches)
    scores = weighted(features, "matching")
    best = np.argsort(-scores, kind="stable")[:count]
    ids = matches.ids[best].tolist()
    sentences = store.sentences(ids)
    expectation = Expectation.of(question)
    asked = terms(question)
    stop_words = {each for each in asked if each[0] == STOP_MARK}
    rows = [_reading(sentences[id], expectation, stop_words, coref) for id in ids]
    read = {name: np.array([row[name] for row in rows], np.float64) for name in rows[0]}
    return Shortlist(best, ids, sentences, {name: values[best] for name, values in features.items()} | read)


def _reading(
    sentence: Sentence, expectation: Expectation, stop_words: set[str], coref: bool
) -> dict[str, float]:
    text = sentence.text[:_LONGEST_READ]
    offered = bool(expectation.offers(text))
    counted = expectation.kind in ("time", "quantity")
    held = sentence.terms.split()
    positions = [index for index, each in enumerate(held) if each in expectation.terms]
    distinct = len({held[index] for index in positions})
    spread = min((b - a + 1 for a, b in zip(positions, positions[distinct - 1 :], strict=False)), default=1)
    return {
        "offers a date or number": offered and counted,
        "offers another kind": offered and not counted,
        "entity of the type": expectation.has_entity(sentence, coref),
        "appositive": expectation.has_appositive(sentence),
        "stop words": len(stop_words.intersection(held)) / (len(stop_words) + 1),
        "density": (distinct - 1) / spread if distinct else 0,
        "whole sentence": text.rstrip().endswith((".", '."', ".”", ".)")),
    }


def weighted(features: dict[str, Floats], stage: str) -> Floats:
    weights = stage_weights(stage)
    return np.asarray(np.dot([weights[name] for name in features], list(features.values())))


def answer(store: Store, matches: Matches, question: str, coref: bool, count: int) -> list[Answer]:
    read = shortlist(store, matches, question, coref, max(SENTENCES_READ, 2 * count))
    scores = weighted(read.features, "reading")
    shares = np.exp(scores - scores.max())
    share_of = dict(zip(read.ids, (shares / shares.sum()).tolist(), strict=True))
    answers: list[Answer] = []
    seen: set[str] = set()
    for id in sorted(share_of, key=lambda id: -share_of[id]):
        sentence = read.sentences[id]
        words = sentence.text.strip()
        if words in seen or any(words in earlier.text for earlier in answers):
            continue
        seen.add(words)
        passage = Passage(store.sentences((id - 1, id + 1)) | {id: sentence}, id, coref)
        span = passage.sentence
        if passage.size(span) > ANSWER_BYTES:
            span = _best_window(passage, matches, Expectation.of(question))
        elif share_of.get(id - 1, 0) > share_of.get(id + 1, 0):
            span = passage.onwards(passage.backwards(span))
        else:
            span = passage.backwards(passage.onwards(span))
        answers.append(passage.answer(span, store.id_of(id >> SENTENCE_BITS), share_of[id]))
        if len(answers) == count:
            break
    return answers


def _best_window(passage: Passage, matches: Matches, expectation: Expectation) -> Span:
    """The part of a long sentence that has the question's terms nearest to its middle."""
    start, end = passage.sentence
    weights = dict(zip(matches.terms, (matches.rarities / matches.rarities.sum()).tolist(), strict=True))
    words = WORD.finditer(passage.text, start, end)
    hits = [(word.start(), key) for word in words if (key := term(word[0])) in weights]
    hits += [(start + offset, "") for offset in expectation.offers(passage.text[start:end])]
    weights[""] = 0.3
    hits.sort()
    half = ANSWER_BYTES // 2

    def merit(middle: int) -> float:
        best: dict[str, float] = {}
        for offset, key in hits[
            bisect_left(hits, (middle - half,)) : bisect_left(hits, (middle + half - 8,))
        ]:
            best[key] = max(best.get(key, 0), weights[key] * (1 - 0.3 * (abs(offset - middle) / half) ** 2))
        return sum(best.values())

    middle = max((*range(start + half, end - half, _WINDOW_STEP), max(end - half, start + half)), key=merit)
    if middle - half <= start:
        return passage.onwards(passage.sentence)
    last = passage.text.rfind(" ", middle, middle + half) if middle + half < end else end
    return passage.backwards(Span(start, passage.outside_referents(last if last > 0 else middle + half)))
