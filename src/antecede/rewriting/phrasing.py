"""Fitting an entity's name into another sentence: its capital and its article."""

import re

from antecede.document import Mention
from antecede.english.inflection import is_past
from antecede.english.naming import is_pro_form
from antecede.english.pronouns import PRONOUNS
from antecede.english.usage import usage

LONGEST_NAME = 9  # words
NEARBY = 3000  # characters
_QUANTIFIERS = frozenset(
    "each every no any either neither what which whose whatever such most few fewer more how".split()
)
_DETERMINERS = frozenset("the a an this that these those some another one many several both all".split())
_DEFINITE = {"a": "the", "an": "the", "some": "the", "one": "the", "many": "the", "another": "the other"}
_NUMBERS = frozenset("two three four five six seven eight nine ten eleven twelve several".split())


def describes(source: Mention, name: str, head: str, joined: bool) -> bool:
    """Not a verb, a clause, or a phrase like "every child" that names no one in particular."""
    words = name.lower().split()
    if head.islower() and head.endswith("ed") and is_past(head) and words[0] != "the":
        return False
    return source.kind == "name" or (
        (source.kind == "description" or joined)
        and len(words) <= LONGEST_NAME
        and words[0] not in _QUANTIFIERS
        and not is_pro_form(head)
    )


def inside_sentence(text: str, name: str, source: Mention, head: str) -> str:
    first, space, rest = name.partition(" ")
    lowered = first.lower()
    if first == lowered.capitalize() and _capital_is_positional(text, first, source, head):
        first = lowered
    if source.kind != "name" and rest:
        rest = rest.removeprefix("same ")
        if lowered in _DEFINITE and not rest.startswith(("few ", "lot ", "number of", "of ")):
            return f"{_DEFINITE[lowered]} {rest}"
        if lowered in _NUMBERS:
            return f"the {lowered} {rest}"
    return first + space + rest


def _capital_is_positional(text: str, word: str, source: Mention, head: str) -> bool:
    lowered = word.lower()
    if lowered in PRONOUNS:
        return lowered != "i"
    if not _opens_sentence(text, source):
        return False
    if source.kind == "name" or lowered in _DETERMINERS:
        return source.kind != "name" or lowered == "the"
    start = max(0, source.start - NEARBY)
    nearby = text[start : source.end + NEARBY]
    if f" {lowered}" in nearby:
        return True
    if re.search(rf"[a-z,] {re.escape(word)}\b", nearby):
        return False
    plain_noun = word == head and source.kind == "description"
    return plain_noun or (head != "and" and lowered.split("-")[0] in usage().common_words)


def _opens_sentence(text: str, mention: Mention) -> bool:
    before = text[max(0, mention.start - 8) : mention.start].rstrip(" ")
    return not before or not (before[-1].isalnum() or before[-1] in ",;")


def lacks_an_article(phrase: str) -> bool:
    """As "other favourite" does, where a person is meant."""
    words = phrase.split()
    is_determined = words[0] in _DETERMINERS or words[0] in PRONOUNS or "'" in phrase or "’" in phrase
    return not is_determined and all(word in usage().common_words for word in words)
