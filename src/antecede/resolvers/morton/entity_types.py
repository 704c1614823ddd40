"""A maximum-entropy guess at what kind of thing a phrase names, to keep unlike things apart."""

from collections.abc import Mapping, Sequence

import numpy as np

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.syntax.parse import Parse


def type_features(parse: Parse, phrase: Phrase) -> list[str]:
    kind, shares = phrase.kind, phrase.shares
    return [
        f"{phrase.form} {phrase.gender}",
        f"head={phrase.word}",
        f"{kind} ending={phrase.word[-3:]}",
        f"{kind} shares={shares and (shares.he + shares.she, shares.they // 3)}",
        f"{kind} first={parse.lower[phrase.base[0]] if len(phrase.base) > 1 else ''}",
        f"{kind} before={parse.word_at(phrase.first - 1)}",
        f"{kind} after={parse.word_at(phrase.head + 1)}",
        f"{phrase.tag} {phrase.role} capitals={parse.words[phrase.head].isupper()}",
    ]


class TypeModel:
    def __init__(self, types: Sequence[str], weights: Mapping[str, Sequence[float]]) -> None:
        self._types = types
        self._rows = {feature: row for row, feature in enumerate(weights, 1)}
        self._weights = np.array([[0.0] * len(types), *weights.values()], np.float32)

    def guess(self, reading: Reading) -> dict[Phrase, str]:
        phrases = [phrase for phrase in reading.phrases if not phrase.pronoun]
        if not phrases or not self._types:
            return {}
        rows = [
            [self._rows.get(each, 0) for each in type_features(reading.parse, phrase)] for phrase in phrases
        ]
        best = sum(self._weights[column] for column in np.array(rows).T)
        return {phrase: self._types[index] for phrase, index in zip(phrases, np.argmax(best, 1), strict=True)}
