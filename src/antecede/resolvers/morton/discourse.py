"""The entities met so far. Each link merges two of them, so every decision feeds the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading

_MOST_WORDS = 40  # kept for one entity, which may run through a novel
_MOST_PER_KEY = 8
_MOST_IN_WINDOW = 100


class Entity:
    """Its heads and modifiers map words to their tags."""

    __slots__ = ("count", "first", "heads", "last", "merged_into", "modifiers", "name", "noun", "pronouns")

    def __init__(self, phrase: Phrase, modifiers: dict[str, str]) -> None:
        self.count = 1
        self.first = self.last = phrase
        self.heads = {phrase.word: phrase.tag}
        self.modifiers = modifiers
        self.pronouns = {phrase.form: phrase} if phrase.pronoun else {}  # the latest of each lemma
        self.name = phrase if phrase.kind == "name" else None
        self.noun = None if phrase.pronoun else phrase  # its most telling phrase
        self.merged_into: Entity | None = None

    def absorb(self, other: Entity) -> None:
        other.merged_into = self
        self.count += other.count
        self.first = min(self.first, other.first, key=_position)
        self.last = max(self.last, other.last, key=_position)
        for mine, theirs in ((self.heads, other.heads), (self.modifiers, other.modifiers)):
            if len(mine) < _MOST_WORDS:
                mine.update(theirs)
        for lemma, pronoun in other.pronouns.items():
            self.pronouns[lemma] = max(pronoun, self.pronouns.get(lemma, pronoun), key=_position)
        self.name = self.name or other.name
        if other.noun and (self.noun is None or _vagueness(other.noun) < _vagueness(self.noun)):
            self.noun = other.noun


def _position(phrase: Phrase) -> int:
    return phrase.head


def _vagueness(phrase: Phrase) -> tuple[bool, bool, bool]:
    return phrase.gender not in ("masculine", "feminine"), phrase.kind == "other", phrase.kind != "name"


class Memory:
    """The latest few phrases under each key, one for each entity, however long ago they were met."""

    def __init__(self, discourse: Discourse) -> None:
        self._entity = discourse.entity
        self._phrases: dict[str, list[Phrase]] = {}

    def add(self, key: str, phrase: Phrase) -> None:
        entity = self._entity(phrase)
        others = [other for other in self._phrases.get(key, ()) if self._entity(other) is not entity]
        self._phrases[key] = [phrase, *others[: _MOST_PER_KEY - 1]]

    def __getitem__(self, key: str) -> Iterable[Phrase]:
        return self._phrases.get(key, ())


class Discourse:
    def __init__(self, reading: Reading, types: Mapping[Phrase, str]) -> None:
        self.reading = reading
        self.parse = reading.parse
        self.types = types
        self.met: list[Phrase] = []
        self._entities: dict[Phrase, Entity] = {}

    def entity(self, phrase: Phrase) -> Entity:
        entity = self._entities.get(phrase)
        if entity is None:
            entity = self._entities[phrase] = Entity(phrase, self.modifiers(phrase))
        while entity.merged_into:
            entity = self._entities[phrase] = entity.merged_into
        return entity

    def merge(self, phrase: Phrase, antecedent: Phrase) -> None:
        one, other = self.entity(antecedent), self.entity(phrase)
        if one is not other:
            larger, smaller = (one, other) if one.count >= other.count else (other, one)
            larger.absorb(smaller)

    def modifiers(self, phrase: Phrase) -> dict[str, str]:
        return {self.parse.lower[word]: self.parse.tags[word] for word in phrase.base[:-1]}

    def window(self, phrase: Phrase, sentences: int) -> Iterator[Phrase]:
        """The phrases met in a phrase's own sentence and the few before it, latest first."""
        for earlier in islice(reversed(self.met), _MOST_IN_WINDOW):
            if earlier.sentence < phrase.sentence - sentences:
                return
            yield earlier
