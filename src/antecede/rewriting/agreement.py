"""Making verbs agree when a singular name takes the place of "they"."""

import re

from antecede.document import Span
from antecede.english.inflection import MODALS, is_past, singular_verb
from antecede.english.usage import is_adverb, usage
from antecede.rewriting.edits import Change

_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[^\w\s*]")
_AUXILIARY = r"(?:are|were|have|do)(?:n['’]t)?"
_INVERTED = re.compile(
    rf"(?:^|[.!?,;:\"“(]|\b(?:what|when|where|why|how|who|which|so|nor|neither|and|but|or|never|long|many|much|old)\s)"
    rf"\s*({_AUXILIARY})\s+\Z",
    re.IGNORECASE,
)
_INVERTED_OTHER = re.compile(
    rf"\b(?:{'|'.join(sorted(MODALS))}|did|had|wo|ca)(?:n['’]t)?\s+\Z", re.IGNORECASE
)
_QUESTION_AHEAD = re.compile(r"[^.!?]{0,200}\?")
_AUXILIARY_BEFORE = re.compile(rf"\b({_AUXILIARY})\s+\Z", re.IGNORECASE)
_ASIDE = re.compile(r",[^,.;:!?]{1,60},|\s*\([^()]{1,60}\)")
_CLAUSE_BREAKS = frozenset(
    '. ! ? ; : " ” — i you he she we they who which that because when while if although so where to'.split()
)
_OPENS_OBJECT = frozenset(
    "the a an their his her its my our your it them him me us to in on at for from with about up out "
    "there".split()
)
_REACH = 300


def agreeing_verbs(text: str, subject: Span, contracted: str | None = None) -> list[Change]:
    """The changes to a subject's verbs. `contracted` is an auxiliary that the subject's span takes in."""
    before = max(0, subject.start - 40)
    if contracted is None:
        asks = _QUESTION_AHEAD.match(text, subject.end)
        pattern = _AUXILIARY_BEFORE if asks else _INVERTED
        if auxiliary := pattern.search(text, before, subject.start):
            return [_singular(text, Span(*auxiliary.span(1)))]
        if _INVERTED_OTHER.search(text, before, subject.start):
            return []
    aside = _ASIDE.match(text, subject.end)
    start = aside.end() if aside and not contracted else subject.end
    tokens = [t for t in _TOKEN.finditer(text, start, start + _REACH) if not _is_skipped(t[0].lower())]
    words = [token[0].lower().replace("’", "'") for token in tokens]
    changes = []
    if contracted is None:
        if not words or not _is_plural_verb(words[0]):
            return []
        changes.append(_singular(text, Span(*tokens[0].span())))
    verb = contracted or words[0]
    if verb in ("will", "would", "had", "do", "don't"):
        return changes  # what is joined to their verb is bare too
    for index in range(0 if contracted else 1, len(words) - 1):
        if words[index] in _CLAUSE_BREAKS and not (
            words[index] == "to" and words[index + 1] not in usage().verbs
        ):
            break
        if words[index] in ("and", "but", "or", ",") and _is_joined_verb(words[index + 1 :], verb):
            changes.append(_singular(text, Span(*tokens[index + 1].span())))
    return changes


def _is_skipped(word: str) -> bool:
    return word == "themselves" or (is_adverb(word) and word != "so")


def _is_plural_verb(word: str) -> bool:
    stem = word.removesuffix("n't")
    if stem in ("are", "were", "have", "do"):
        return True
    if stem in MODALS or is_past(word) or word in ("and", "or", "who", "be", "was", "is"):
        return False
    return word in usage().verbs or (word.replace("-", "").isalpha() and not word.endswith("ing"))


def _is_joined_verb(words: list[str], first_verb: str) -> bool:
    word, following = words[0], words[1] if len(words) > 1 else "."
    if word.removesuffix("n't") in ("are", "were", "have", "do"):
        return True
    if first_verb in ("were", "weren't") or is_past(word) or word in MODALS:
        return False
    return word in usage().mainly_verbs or (word in usage().verbs and following in _OPENS_OBJECT)


def _singular(text: str, verb: Span) -> Change:
    word = text[verb.start : verb.end]
    form = singular_verb(word.lower())
    return Change(*verb, form.upper() if word.isupper() else form.capitalize() if word[0].isupper() else form)
