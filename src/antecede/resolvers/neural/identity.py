"""What a mention says for certain about who is meant, and so which mentions can never be one entity."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from antecede.english.pronouns import Gender

_MASCULINE = ("mr", "sir", "lord", "master", "monsieur", "uncle", "king", "prince")
_FEMININE = (
    "mrs",
    "ms",
    "miss",
    "lady",
    "dame",
    "madam",
    "madame",
    "mme",
    "mlle",
    "aunt",
    "queen",
    "princess",
)
_NEUTRAL = ("dr", "mx", "prof", "professor", "rev", "captain", "colonel", "president", "senator")
_TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(_MASCULINE, "masculine"),
    **dict.fromkeys(_FEMININE, "feminine"),
    **dict.fromkeys(_NEUTRAL),
}
_PARTICLES = frozenset("de del della di da du la le van von der den ter bin ibn al el".split())
_NEVER_ONE_PERSON = ({"mrs", "miss"}, {"lady", "miss"})
# The modifiers of one row exclude each other: "the left door" is never "the right door".
CONTRASTS = (
    "north south east west",
    "northern southern eastern western",
    "left right",
    "front back rear",
    "upper lower",
    "inner outer",
    "top bottom",
    "older younger",
    "eldest youngest",
    "first second third fourth fifth",
    "red blue green yellow black white",
)
_RECURRING = 6  # uses that make a name a character's own rather than a passing alias


class Name(NamedTuple):
    title: str
    words: tuple[str, ...]

    @property
    def gender(self) -> Gender | None:
        return _TITLES.get(self.title)


def read_name(words: Sequence[str]) -> Name | None:
    """From the words of a mention up to its head: "old Mrs. Ann Lee" gives ("mrs", ("ann", "lee"))."""
    if words[-1] in ("and", "or", "&", *_PARTICLES) or (
        len(words) == 1 and words[0].lower().rstrip(".") in _TITLES
    ):
        return None
    kept: list[str] = []
    for word in reversed(words):
        lower = word.lower().rstrip(".")
        if kept and lower in _TITLES:
            return Name(lower, tuple(kept))
        if kept and word in _PARTICLES:
            continue
        if kept and (lower in ("the", "'s", "’s", ",") or (word.islower() and not words[-1].islower())):
            break
        kept.insert(0, lower)
    return Name("", tuple(kept))


def fuller_names(names: Iterable[Name]) -> dict[Name, Name]:
    """Maps "Sir Ian" to "Sir Ian Lee", if the text has just one such: these titles go with a given name."""
    longer: dict[Name, set[Name]] = {}
    for name in names:
        if name.title in ("sir", "lady", "dame", "aunt", "uncle") and len(name.words) > 1:
            longer.setdefault(Name(name.title, name.words[:1]), set()).add(name)
    return {short: full.pop() for short, full in longer.items() if len(full) == 1}


@dataclass(slots=True)
class Identity:
    gender: Gender | None = None
    speaker: int = 0  # who calls this entity "I"
    addressed_by: int = 0  # who calls this one mention "you"
    contrast: tuple[int, int] | None = None  # a row of CONTRASTS, and the key of one of its words
    names: set[Name] = field(default_factory=set)  # of a person

    def admits(self, other: "Identity", uses: Counter[Name]) -> bool:
        if self.gender and other.gender and self.gender != other.gender:
            return False
        if self.speaker and other.speaker and self.speaker != other.speaker:
            return False
        ours, theirs = self.contrast, other.contrast
        if ours and theirs and ours[0] == theirs[0] and ours != theirs:
            return False
        if other.addressed_by and other.addressed_by == self.speaker:
            return False
        return not any(_two_people(one, another, uses) for another in other.names for one in self.names)

    def would_gain_an_alias(self, other: "Identity") -> bool:
        """Whether the other's name shares nothing with ours: "Nora" and "Sam", or "Bob" and "Robert"."""
        pairs = [(ours, theirs) for ours in self.names for theirs in other.names]
        return bool(pairs) and not any(
            ours.title
            or theirs.title
            or {word[:3] for word in ours.words} & {word[:3] for word in theirs.words}
            for ours, theirs in pairs
        )

    def absorb(self, other: "Identity") -> None:
        self.gender = self.gender or other.gender
        self.speaker = self.speaker or other.speaker
        self.contrast = self.contrast or other.contrast
        if len(self.names) < 16:  # bounds the cost of admits()
            self.names |= other.names


def _two_people(one: Name, other: Name, uses: Counter[Name]) -> bool:
    if {one.title, other.title} in _NEVER_ONE_PERSON:
        return True
    if set(one.words) & set(other.words):
        return _given_names_differ(one.words, other.words)
    if one.title or other.title:  # "Ann" may be "Mrs. Lee", but "Mrs. Kay" is not
        return one.title == other.title or (bool(one.title and other.title) and _both_recur(one, other, uses))
    return _both_recur(one, other, uses)


def _given_names_differ(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Initials are compared, since "Bob Lee" and "Tom Lee" are two people but "Sam Lee" is "Samuel Lee"."""
    if min(len(one), len(other)) < 2 or one[0] in other or other[0] in one:
        return False
    return not {word[:1] for word in one[:-1]} & {word[:1] for word in other[:-1]}


def _both_recur(one: Name, other: Name, uses: Counter[Name]) -> bool:
    return min(uses[one], uses[other]) >= _RECURRING
