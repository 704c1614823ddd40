"""Readings that the neighbouring words settle, with no tagger: "her" as in "his" or "him", "'s" and "'d".

English spells these out elsewhere ("his" and "him", "he is" and "he has"), so `training.usage` learns them
from unlabelled text.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from antecede.english.inflection import BASE_FORMS, is_participle

FORMAT_VERSION = 1
USAGE_FILE = Path(__file__).with_name("usage.json")
WORD = re.compile(r"\w+(?:['’-]\w+)*|[^\w\s*]")

_REACH = 80  # characters on each side
_ADVERBS = frozenset(
    "not never always often also just still already now then even ever sometimes seldom soon once again "
    "almost too so thus therefore later first long since both all each rather quite very well perhaps maybe "
    "instead indeed somehow nevertheless otherwise sure".split()
)
_NOT_ADVERBS = frozenset(
    "apply reply supply rely fly imply comply multiply rally tally bully ally family belly folly lily".split()
)
_VERB_CLASSES = {  # verbs after which a bare noun or verb can follow an object
    **dict.fromkeys(
        "give gives gave given giving lend lends lent offer offers offered hand hands handed send sends sent "
        "bring brings brought buy buys bought teach teaches taught owe owes owed cost costs caused wish "
        "wished award awarded grant granted earn earned deny denied pay pays paid feed fed promised".split(),
        "giving",
    ),
    **dict.fromkeys(
        "make makes made making let lets letting help helps helped helping see sees saw seen seeing watch "
        "watches watched watching hear hears heard".split(),
        "making",
    ),
}


@dataclass(frozen=True, slots=True)
class Usage:
    weights: dict[str, dict[str, float]]  # for each question, a logistic regression over `clues`
    common_words: frozenset[str]  # those seldom capitalised inside a sentence
    verbs: frozenset[str]  # base forms
    mainly_verbs: frozenset[str]  # those that are seldom nouns


@cache
def usage() -> Usage:
    stored = json.loads(USAGE_FILE.read_bytes())
    lists = (frozenset(stored[key].split()) for key in ("common_words", "verbs", "mainly_verbs"))
    return Usage(stored["weights"], *lists)


def words_before(text: str, offset: int) -> list[str]:
    """The nearest words and marks, in lower case."""
    return WORD.findall(text[max(0, offset - _REACH // 2) : offset].lower().replace("_", " "))


def words_after(text: str, offset: int) -> list[str]:
    return WORD.findall(text[offset : offset + _REACH].lower().replace("_", " "))


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def past_adverbs(words: Sequence[str]) -> Sequence[str]:
    return words[next((index for index, word in enumerate(words) if not is_adverb(word)), len(words)) :]


def clues(before: Sequence[str], after: Sequence[str]) -> list[str]:
    previous = before[-1] if before else "."
    first, second, *_ = (*after[:2], ".", ".")
    shape = first[-3:] if first.isalpha() else "-" if "-" in first[1:] else "0" if first.isdigit() else "."
    verb_class = _VERB_CLASSES.get(previous, "")
    return [
        "",
        f"={verb_class} {second}",
        f"=~{verb_class} {shape}",
        f"<{previous}",
        f">{first}",
        f">>{second}",
        f"~{shape}",
        f"~~{shape[-1]}",
        f"<>{previous} {first}",
        f">>>{first} {second}",
        f"<~{previous} {shape[-1]}",
    ]


def her_is_possessive(before: Sequence[str], after: Sequence[str]) -> bool:
    return bool(after) and _holds("possessive", before, after)


def contracted_s(after: Sequence[str]) -> str:
    """Only a participle makes it "has": few write "he's a car" for "he has a car"."""
    rest = past_adverbs(after)
    return "has" if rest and is_participle(rest[0]) and _holds("has", (), rest) else "is"


def contracted_d(after: Sequence[str]) -> str | None:
    """None where the verb, like "come" or "put", can follow either "had" or "would"."""
    verb = next(iter(past_adverbs(after)), "")
    if "rather" in after[:2] or verb in ("have", "be"):
        return "would"
    if is_participle(verb):
        return None if BASE_FORMS.get(verb) == verb else "had"
    if verb in ("better", "best", "a", "an", "no", "the"):
        return "had"
    return "would" if verb.isalpha() else None


def _holds(question: str, before: Sequence[str], after: Sequence[str]) -> bool:
    weights = usage().weights[question]
    return sum(weights.get(clue, 0.0) for clue in clues(before, after)) > 0
