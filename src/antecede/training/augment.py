"""Random changes that keep the labels right, so that the model holds on text unlike its corpora."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from antecede.english.pronouns import PRONOUNS
from antecede.english.usage import usage
from antecede.english.words import TITLES
from antecede.network.attributes import ENTITY_TYPES, KINDS
from antecede.training.example import UNKNOWN, Example, blank_labels

_PAIRS = (
    "he/she himself/herself mr./mrs. mr./ms. mr/mrs mr/ms mr./miss sir/lady lord/lady sir/madam man/woman "
    "men/women boy/girl boys/girls father/mother dad/mom dad/mum papa/mamma son/daughter sons/daughters "
    "brother/sister brothers/sisters husband/wife uncle/aunt nephew/niece king/queen prince/princess "
    "gentleman/lady gentlemen/ladies boyfriend/girlfriend grandfather/grandmother grandson/granddaughter "
    "actor/actress duke/duchess emperor/empress spokesman/spokeswoman chairman/chairwoman guy/girl "
    "master/mistress widower/widow count/countess male/female monsieur/madame"
)
GENDERS = ("masculine", "feminine")
_COUNTERPARTS = [pair.split("/") for pair in reversed(_PAIRS.split())]
# Each gender's words with their counterparts. "His" and "her" have two: alone, and before a noun.
_OPPOSITES: dict[str, dict[str, Sequence[str]]] = {
    "masculine": {his: [hers] for his, hers in _COUNTERPARTS} | {"him": ["her"], "his": ["hers", "her"]},
    "feminine": {hers: [his] for his, hers in _COUNTERPARTS} | {"hers": ["his"], "her": ["him", "his"]},
}
_NO_NAMES = TITLES.union(PRONOUNS, *_OPPOSITES.values())
_NEUTRAL = {"he": "they", "she": "they", "him": "them", "his": "their", "himself": "themselves"}
_PLURAL_VERBS = {"was": "were", "is": "are", "has": "have", "does": "do", "'s": "'re", "’s": "’re"}
_FOLLOWS_OBJECT = frozenset(
    "a an the to in on at by for from with of as and but or that this up down out off into about over "
    "if when so how what why again away back he she i you it was is had not all no some very her his".split()
)


@dataclass(frozen=True, slots=True)
class Names:
    """Given names by the pronoun that they were seen with or are listed under, and surnames."""

    given: dict[str, list[str]] = field(default_factory=dict)
    listed: dict[str, list[str]] = field(default_factory=dict)
    surnames: list[str] = field(default_factory=list)
    gender: dict[str, str] = field(default_factory=dict)


def collect_names(examples: Sequence[Example], listed: Mapping[str, str]) -> Names:
    seen = Counter(pair for example in examples for pair in _given_names(example, whole_only=True).items())
    gender = {name: sex for (name, sex), count in seen.items() if count > 3 * seen[name, _other(sex)]}
    surnames = sorted(
        {
            example.passage.words[head]
            for example in examples
            for head in np.flatnonzero(example.labels["entity"] != UNKNOWN)
            if head and example.passage.words[head - 1] in gender and _is_name(example.passage.words[head])
        }
    )
    return Names(_by_gender(gender), _by_gender(listed), surnames, {**gender, **listed})


def _by_gender(genders: Mapping[str, str]) -> dict[str, list[str]]:
    return {gender: sorted(name for name in genders if genders[name] == gender) for gender in GENDERS}


def augment(example: Example, names: Names, random: Random) -> Example:
    example = _vary_speakers(example, random)
    if names.surnames and random.random() < 0.5:
        example = renamed(example, names, random, flipped=GENDERS if random.random() < 0.7 else ())
    elif random.random() < 0.06:
        example = _singular_they(example, random)
    if random.random() < 0.08:
        example = example.edited(paragraph=np.zeros_like(example.passage.paragraph))
    if random.random() < 0.06:
        example = example.edited(words=[word.lower() for word in example.passage.words])
    return example


def _other(gender: str) -> str:
    return "feminine" if gender == "masculine" else "masculine"


def entity_genders(example: Example) -> dict[int, str]:
    genders = {}
    for head in np.flatnonzero(example.labels["entity"] != UNKNOWN):
        pronoun = PRONOUNS.get(example.passage.words[head].lower())
        if pronoun and pronoun.gender in GENDERS:
            genders[int(example.labels["entity"][head])] = str(pronoun.gender)
    return genders


def _is_name(word: str) -> bool:
    lower = word.lower()
    common = lower in usage().common_words or lower in _NO_NAMES
    return word.istitle() and word.isalpha() and len(word) > 2 and not common


def _given_names(example: Example, whole_only: bool = False) -> dict[str, str]:
    """The given name of each "he" and "she", with its gender."""
    words, genders = example.passage.words, entity_genders(example)
    given: dict[str, str] = {}
    alone: dict[str, str] = {}
    surnames = set()
    for head in np.flatnonzero(np.isin(example.labels["entity"], list(genders))):
        if _is_name(words[head]):
            gender = genders[int(example.labels["entity"][head])]
            before = words[head - 1] if head else ""
            if _is_name(before):
                given[before] = gender
            if before.istitle() and before.lower() not in _FOLLOWS_OBJECT:
                surnames.add(words[head])
            elif not whole_only:
                alone[words[head]] = gender
    return {name: gender for name, gender in (alone | given).items() if name not in surnames}


def renamed(example: Example, names: Names, random: Random, flipped: Collection[str]) -> Example:
    """Everyone gets a new given name, and people of the `flipped` genders the other gender."""
    words = example.passage.words
    lowered = {word for word in words if word.islower()}
    known = {
        word: names.gender[word] for word in words if word in names.gender and word.lower() not in lowered
    }
    new_names = {}
    for name, gender in (_given_names(example) | known).items():
        gender = _other(gender) if gender in flipped else gender
        # A name that gives no hint of gender stands for the many that the model has never seen.
        pool = random.choices((names.given[gender], names.listed[gender], names.surnames), (6, 3, 1))[0]
        new_names[name] = random.choice(pool or names.given[gender] or [name])
    opposites = {word: others for gender in flipped for word, others in _OPPOSITES[gender].items()}

    def changed(index: int, word: str) -> str:
        others = opposites.get(word.lower())
        if word in new_names or word == "miss" or not others:
            return new_names.get(word, word)
        return _cased(others[-1] if _is_determiner(words, index) else others[0], word)

    return example.edited(words=[changed(index, word) for index, word in enumerate(words)])


def _is_determiner(words: list[str], index: int) -> bool:
    following = words[index + 1].lower() if index + 1 < len(words) else "."
    if words[index].lower() == "his":
        return following not in (".", ",", ";", "!", "?")
    return following[0].isalnum() and following not in _FOLLOWS_OBJECT


def _cased(word: str, model: str) -> str:
    return word.capitalize() if model[0].isupper() else word


def _singular_they(example: Example, random: Random) -> Example:
    genders = entity_genders(example)
    if not genders:
        return example
    words = list(example.passage.words)
    for head in np.flatnonzero(example.labels["entity"] == random.choice(list(genders))):
        lower = words[head].lower()
        if lower in ("he", "she") and head + 1 < len(words):
            verb = words[head + 1]
            words[head + 1] = _PLURAL_VERBS.get(verb, re.sub(r"(?<=[^sa])s$", "", verb))
        her = "their" if _is_determiner(words, int(head)) else "them"
        if neutral := (_NEUTRAL | {"her": her, "herself": "themselves"}).get(lower):
            words[head] = _cased(neutral, words[head])
    return example.edited(words=words)


def _vary_speakers(example: Example, random: Random) -> Example:
    """Speakers are hidden, given by the caller, or written into the text as in a transcript."""
    draw = random.random()
    if not example.passage.speaker.any() or draw < 0.2:
        return example
    if draw < 0.45 and len(set(example.passage.speaker.tolist())) > 1:
        return _as_transcript(example)
    return example.edited(speaker=np.zeros_like(example.passage.speaker))


def _as_transcript(example: Example) -> Example:
    passage, labels = example.passage, example.labels
    says_i = np.array([word.lower() in ("i", "me", "my") for word in passage.words]) & (
        passage.quotation == 0
    )
    changes = np.flatnonzero((passage.speaker != np.roll(passage.speaker, 1)) & (passage.speaker > 0))
    turns = changes[np.isin(changes, passage.sentence_bounds())]
    result = example.take(np.sort(np.concatenate((np.arange(len(example)), turns, turns))))
    for at, speaker in zip(turns + 2 * np.arange(len(turns)), passage.speaker[turns], strict=True):
        own = labels["entity"][says_i & (passage.speaker == speaker) & (labels["entity"] != UNKNOWN)]
        entity = np.bincount(own).argmax() if len(own) else labels["entity"].max() + speaker
        result.passage.words[at : at + 2] = passage.speaker_names[speaker].split()[-1].capitalize(), ":"
        result.passage.quotation[at : at + 2] = 0
        result.labels[at : at + 2] = blank_labels(2)
        result.labels[at] = (
            1,
            0,
            0,
            ENTITY_TYPES.index("person"),
            KINDS.index("name"),
            entity,
            1,
            UNKNOWN,
            0,
        )
        result.labels["mention"][at + 1] = 0
        if result.syntax is not None:
            result.syntax["tag"][at : at + 2], result.syntax["reach"][at : at + 2] = UNKNOWN, 0
    return result
