"""Learns `english/usage.json` from unlabelled text: python -m antecede.training.usage DATA."""

import json
import sys
import tarfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse, special

from antecede.english.inflection import MODALS, is_participle, singular_verb
from antecede.english.usage import FORMAT_VERSION, USAGE_FILE, WORD, clues, is_adverb, past_adverbs

Example = tuple[list[str], bool]

_IS_POSSESSIVE = {"his": True, "their": True, "my": True, "him": False, "them": False, "me": False}
_PENALTY = 0.3
_SMALLEST_WEIGHT = 0.15
_FEWEST_SIGHTINGS = 8


def learn_usage(texts: Iterable[str]) -> dict[str, Any]:
    examples: dict[str, list[Example]] = {"possessive": [], "has": []}
    inside_sentences: Counter[str] = Counter()
    as_verb: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for text in texts:
        cased = WORD.findall(text.replace("_", " "))
        words = [word.lower() for word in cased]
        inside_sentences.update(word for before, word in pairwise(cased) if before.islower())
        as_verb.update(
            word for before, word in pairwise(words) if before in MODALS or before in ("they", "we")
        )
        as_noun.update(word for before, word in pairwise(words) if before in ("the", "a", "his", "of", "in"))
        for question, example in _examples(words):
            examples[question].append(example)
    verbs = [
        word
        for word, count in as_verb.items()
        if word.isalpha()
        and not is_adverb(word)
        and count * 200 > as_noun[word]
        and inside_sentences[singular_verb(word)]
        and any(inside_sentences[stem + "ing"] for stem in (word, word[:-1], word + word[-1]))
    ]
    common_words = [
        word
        for word, count in inside_sentences.items()
        if word.isalpha()
        and word.islower()
        and count >= max(_FEWEST_SIGHTINGS, inside_sentences[word.title()])
    ]
    return {
        "format_version": FORMAT_VERSION,
        "weights": {question: _fit(found) for question, found in examples.items()},
        "common_words": " ".join(sorted(common_words)),
        "verbs": " ".join(sorted(verbs)),
        "mainly_verbs": " ".join(sorted(verb for verb in verbs if as_verb[verb] > as_noun[verb])),
    }


def _examples(words: Sequence[str]) -> Iterator[tuple[str, Example]]:
    for index, word in enumerate(words):
        if word in _IS_POSSESSIVE:
            after = words[index + 1 : index + 3]
            yield "possessive", (clues(words[index - 1 : index], after), _IS_POSSESSIVE[word])
        elif word in ("is", "has") and words[index - 1] in ("he", "she", "it", "who"):
            rest = past_adverbs(words[index + 1 : index + 6])
            if rest and is_participle(rest[0]):
                yield "has", (clues((), rest), word == "has")


def _fit(examples: Sequence[Example]) -> dict[str, float]:
    counts = Counter(clue for found, _ in examples for clue in found)
    columns = {clue: column for column, clue in enumerate(sorted(c for c in counts if counts[c] > 1))}
    cells = [(row, columns[c]) for row, (found, _) in enumerate(examples) for c in found if c in columns]
    present = sparse.csr_array((np.ones(len(cells)), np.array(cells).T), (len(examples), len(columns)))
    signs = np.array([1.0 if label else -1.0 for _, label in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (present @ weights)
        gradient = _PENALTY * weights - present.T @ (signs * special.expit(-margins))
        return np.logaddexp(0, -margins).sum() + _PENALTY / 2 * weights @ weights, gradient

    fitted = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    weights = zip(columns, fitted.round(2).tolist(), strict=True)
    return {clue: weight for clue, weight in weights if abs(weight) >= _SMALLEST_WEIGHT or not clue}


def _unlabelled_texts(data: Path) -> Iterator[str]:
    for path in sorted((data / "unlabelled").glob("*.tar.xz")):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.endswith(".txt") and (file := archive.extractfile(member)):
                    yield file.read().decode(errors="replace")


if __name__ == "__main__":
    learnt = learn_usage(_unlabelled_texts(Path(sys.argv[1])))
    USAGE_FILE.write_text(json.dumps(learnt, separators=(",", ":")) + "\n")
