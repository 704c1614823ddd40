"""Fits the default question-answering ranker to questions with known answers."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from scipy import optimize

from antecede.qa import ranker
from antecede.qa.entries import Sentence
from antecede.qa.evaluation import is_right
from antecede.qa.matches import Floats, find_matches
from antecede.qa.questions import Question
from antecede.qa.store import Store

_SENTENCES_WEIGHED = 40
_MOST_QUESTIONS = 2500  # of one collection
_PENALTY = 2e-4


def fit_ranker(collections: Sequence[tuple[Path, Sequence[Question]]]) -> None:
    """Each index with its questions counts the same. The present weights choose the sentences to weigh."""
    features, shares = [], []
    labels: list[list[bool]] = []
    for path, questions in collections:
        before = len(labels)
        with closing(Store(path, create=False)) as store:
            for question in questions[:: -(-len(questions) // _MOST_QUESTIONS)]:
                matches = find_matches(store, question.text, coref=True)
                if matches is None or len(matches.ids) < _SENTENCES_WEIGHED:
                    continue
                read = ranker.shortlist(store, matches, question.text, True, _SENTENCES_WEIGHED)
                right = [is_right(question, _with_referents(read.sentences[id])) for id in read.ids]
                if any(right):
                    features.append(np.array(list(read.features.values())).T)
                    labels.append(right)
                    names, matching = list(read.features), len(ranker.match_features(matches))
        shares += [1 / len(collections) / (len(labels) - before)] * (len(labels) - before)
    stored: dict[str, object] = {"format_version": ranker.FORMAT_VERSION}
    for stage, count in (("matching", matching), ("reading", len(names))):
        weights = _fit(np.array(features)[..., :count], np.array(labels, np.float64), np.array(shares))
        stored[stage] = dict(zip(names, weights.round(3).tolist(), strict=False))
    ranker.WEIGHTS_FILE.write_text(json.dumps(stored, indent=2) + "\n")
    ranker.stage_weights.cache_clear()


def _fit(features: Floats, right: Floats, shares: Floats) -> Floats:
    """Maximises the chance that a softmax over [question, sentence, feature] picks a right sentence."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = features @ weights
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        won = (chances * right).sum(axis=1, keepdims=True)
        gradient = np.einsum("qs,qsf->f", (chances - chances * right / won) * shares[:, None], features)
        return _PENALTY / 2 * weights @ weights - shares @ np.log(won[:, 0]), gradient + _PENALTY * weights

    return np.asarray(optimize.minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x)


def _with_referents(sentence: Sentence) -> str:
    return sentence.text + "".join(note for _, note in json.loads(sentence.referents or "[]"))
