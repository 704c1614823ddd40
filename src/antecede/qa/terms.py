"""The terms that questions and sentences are matched by."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from antecede.english.inflection import BASE_FORMS, IRREGULAR_PLURALS

WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STOP_WORDS = frozenset(
    "a about also am an and any are as at be been being but by can could d did do does for from had has "
    "have he her hers him his how i if in into is it its ll m many me much my of on or our re s she should "
    "so some t than that the their them then there these they this those to ve was we were what when where "
    "which who whom whose why will with would you your".split()
)
_SAME_EVENT = {"death": "die", "birth": "born", "born": "born", "found": "found"}
STOP_MARK = "·"  # starts a stop word's term, so that "does" never meets "doe"


@lru_cache(maxsize=1 << 16)
def term(word: str) -> str:
    word = word.casefold()
    if word in _STOP_WORDS:
        return STOP_MARK + word
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
        word = "".join(WORD.findall(word)) or "·"
    base = _SAME_EVENT.get(word) or BASE_FORMS.get(word) or IRREGULAR_PLURALS.get(word, word)
    stem: str = Stemmer.Stemmer("english", 0).stemWord(base[:60])
    return stem


def terms(text: str) -> list[str]:
    return list(map(term, WORD.findall(text if text.isascii() else _ACCENTS.sub("", text))))


def content_terms(text: str) -> list[str]:
    return [each for each in terms(text) if each[0] != STOP_MARK]
