"""The pronoun model and the rules for proper and definite nouns, as in sections 2.2 to 2.6 of the paper."""

import re
from collections import Counter

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice, Option
from antecede.resolvers.morton.discourse import Discourse, Entity
from antecede.syntax.head_rules import NAME_TAGS
from antecede.syntax.parse import Parse

SINGULAR_PRONOUNS = ("he", "she", "it")
PRONOUN_WINDOW = 2
DEFINITE_WINDOW = 5

_HONORIFIC_OR_DESIGNATOR = re.compile(r"[A-Za-z]+\.|[A-Z][^aeiouAEIOU]+")


def proper_words(parse: Parse, phrase: Phrase) -> tuple[str, ...]:
    """A name without its common-noun modifiers, honorifics and corporate designators."""
    proper = [word for word in phrase.base if parse.tags[word] in NAME_TAGS]
    kept = [word for word in proper if not _HONORIFIC_OR_DESIGNATOR.fullmatch(parse.words[word])] or proper
    return tuple(parse.lower[kept[0] : kept[-1] + 1])


def antecedent_features(
    discourse: Discourse, pronoun: Phrase, candidate: Phrase, entity: Entity, ranks: tuple[int, int, int]
) -> list[str]:
    """Features 1 to 10 of Table 1. The ranks are right to left, left to right, and within the sentence."""
    gender = pronoun.form
    features = [
        f"distance in NPs={ranks[0]}",
        f"Hobbs distance={ranks[1]} for {gender}",
        f"distance in sentences={pronoun.sentence - candidate.sentence} for {pronoun.word}",
        f"position in sentence={ranks[2]}",
        *context_features(discourse.parse, candidate, "antecedent"),
        f"times mentioned={entity.count}",
    ]
    for word, tag in entity.heads.items():
        features += (f"head={word} for {gender}", f"head tag={tag} for {gender}")
    for word, tag in entity.modifiers.items():
        features += (f"modifier={word}/{tag} for {gender}", f"modifier tag={tag} for {gender}")
    return list(dict.fromkeys(features))


def context_features(parse: Parse, phrase: Phrase, whose: str) -> list[str]:
    before, after = phrase.first - 1, phrase.stop
    return [
        f"word before {whose}={parse.word_at(before)}",
        f"tag before {whose}={parse.tag_at(before)}",
        f"word after {whose}={parse.word_at(after)}",
        f"tag after {whose}={parse.tag_at(after)}",
    ]


class PublishedChoices:
    def __init__(self, discourse: Discourse, *, merging: bool = True) -> None:
        self.discourse = discourse
        self._merging = merging
        self._names: dict[tuple[str, ...], Phrase] = {}  # the latest name that holds each run of words

    def order(self) -> list[Phrase]:
        return self.discourse.reading.phrases

    def choice(self, phrase: Phrase) -> Choice | None:
        if phrase.form in SINGULAR_PRONOUNS:
            return self._pronoun(phrase)
        if phrase.kind == "name":
            antecedent = self._names.get(proper_words(self.discourse.parse, phrase))
            return Choice(None, [Option(antecedent, "substring of an earlier name")]) if antecedent else None
        return self._definite(phrase) if phrase.form == "definite" else None

    def remember(self, phrase: Phrase) -> None:
        if phrase.form != "modifier":
            self.discourse.met.append(phrase)
        if phrase.kind == "name":
            words = tuple(self.discourse.parse.lower[phrase.base.start : phrase.base.stop])
            for start in range(len(words)):
                for stop in range(start + 1, len(words) + 1):
                    self._names[words[start:stop]] = phrase

    def _pronoun(self, pronoun: Phrase) -> Choice:
        discourse = self.discourse
        window = list(discourse.window(pronoun, PRONOUN_WINDOW))
        options = []
        offered: set[Entity] = set()
        positions: Counter[int] = Counter()
        in_hobbs_order = sorted(enumerate(window, 1), key=lambda pair: (-pair[1].sentence, -pair[0]))
        for hobbs_distance, (distance, candidate) in enumerate(in_hobbs_order, 1):
            positions[candidate.sentence] += 1
            entity = discourse.entity(candidate)
            if not self._merging:
                count, entity = entity.count, Entity(candidate, discourse.modifiers(candidate))
                entity.count = count
            if entity not in offered:
                offered.add(entity)
                ranks = (distance, hobbs_distance, positions[candidate.sentence])
                features = antecedent_features(discourse, pronoun, candidate, entity, ranks)
                options.append(Option(candidate, "pronoun model", features))
        alone = [*context_features(discourse.parse, pronoun, "pronoun"), f"pronoun={pronoun.word}"]
        return Choice("pronoun", [*options, Option(None, "non-referential", alone)])

    def _definite(self, phrase: Phrase) -> Choice | None:
        discourse = self.discourse
        modifiers = discourse.modifiers(phrase).keys() - {"the"}
        for earlier in discourse.window(phrase, DEFINITE_WINDOW):
            if earlier.word == phrase.word and modifiers <= discourse.modifiers(earlier).keys():
                return Choice(None, [Option(earlier, "definite noun with the same head")])
        return None
