"""A maximum-entropy guess at what kind of thing a phrase names, to keep unlike things apart."""

from collections.abc import Mapping, Sequence

import numpy as np

from antecede.resolvers.classic.genders import shipped_genders
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.morton.names import DESIGNATORS
from antecede.syntax.parse import Parse


def type_features(parse: Parse, phrase: Phrase) -> list[str]:
    kind, shares = phrase.kind, phrase.shares
    return [
        f"{phrase.form} {phrase.gender}",
        f"head={phrase.word}",
        f"{kind} {phrase.gender} listed as {shipped_genders().kinds.get(phrase.word)}",
        f"{kind} designator={phrase.word.rstrip('.') in DESIGNATORS}",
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
        types = {
            phrase: self._types[index] for phrase, index in zip(phrases, np.argmax(best, 1), strict=True)
        }
        for phrase in phrases:  # "Siemens said" looks like a person, but the words settle it
            if phrase.kind == "name" and phrase.word.rstrip(".") in DESIGNATORS:
                types[phrase] = "organization"
            elif types[phrase] == "person" and phrase.kind == "name" and phrase.gender == "neuter":
                types[phrase] = shipped_genders().kinds.get(phrase.word, "person")
        return types
