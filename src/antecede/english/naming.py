"""What to call an entity: its fullest proper name, else a short description."""

import re
from collections import Counter
from collections.abc import Sequence

from antecede.document import Mention
from antecede.english.pronouns import PRONOUNS

_CLOSING_POSSESSIVE = re.compile(r"\s?['’][sS]$|(?<=[sS])\s?['’]$")
_TRAILING_CLAUSE = re.compile(r"[,;:](?!\S)|\s[(\[–—]|\s-\s|—|--|\s(?:who|whom|whose|which|that|where)\s")
_WORD = re.compile(r"\w+")
_PARTICLES = frozenset("de da di du del della der den la le van von bin ibn al el y".split())
_NAME_JOINERS = _PARTICLES | frozenset("of for the and & on in at to a".split())
_NO_PART_OF_A_NAME = frozenset(
    "a an this that these those my our your his her its their poor dear dearest old young little good "
    "former late even only both all".split()
)
_PRO_FORMS = frozenset(
    "this that these those one ones both all some each either neither other others another none any many "
    "most few several such who which what here there someone somebody something anyone anybody anything "
    "everyone everybody everything nobody nothing latter former same".split()
)
_MOST_NAMES_WEIGHED = 12
_LONGEST_COMPLEMENT = 4  # words after the head of a description, as in "the mayor of New York"
_MOST_DESCRIPTIONS_WEIGHED = 4


def entity_name(text: str, mentions: Sequence[Mention], entity_type: str | None = None) -> str | None:
    """A pronoun is the name only of an entity that has no other kind of mention."""
    names = Counter(short_form(mention, entity_type) for mention in mentions if mention.kind == "name")
    if names:
        return _fullest(names)
    descriptions = [mention for mention in mentions if mention.kind == "description"]
    if descriptions:
        forms = [short_form(mention) for mention in descriptions[:_MOST_DESCRIPTIONS_WEIGHED]]
        return min(forms, key=_vagueness)
    others = [mention for mention in mentions if mention.kind != "pronoun"]
    if others:
        return min(map(short_form, others), key=_vagueness)
    if not mentions:
        return None
    word = text[mentions[0].start : mentions[0].end].lower()
    lemma = PRONOUNS[word].lemma if word in PRONOUNS else word
    return "I" if lemma == "i" else lemma


def short_form(mention: Mention, entity_type: str | None = None) -> str:
    """The mention on one line, without its appositive, relative clause or closing possessive."""
    text = mention.text
    if text.isalnum():
        return text
    if mention.head is None:
        clause = _TRAILING_CLAUSE.search(text, 1)
        return _tidy(text[: clause.start()] if clause else text)
    before, head = text[: mention.head.start - mention.start], text[mention.head.start - mention.start :]
    head, after = head[: mention.head.end - mention.head.start], head[mention.head.end - mention.head.start :]
    if clause := _TRAILING_CLAUSE.search(after):
        after = after[: clause.start()]
    if head.lower() in ("and", "or", "&"):
        return _tidy(before + head + after)
    # The rest of a word that the head begins, such as "-Packard" or the stop of "Inc.".
    attached = after.split(None, 1)[0] if after and not after[0].isspace() else ""
    following = after[len(attached) :].split()
    through_head = before + head + attached
    if mention.kind == "name":
        words = _proper_words(through_head.split(), following, entity_type == "person")
        return _tidy(" ".join(words))
    if following[:1] == ["of"] and len(following) <= _LONGEST_COMPLEMENT:
        return _tidy(before + head + after)
    return _tidy(through_head)


def is_pro_form(phrase: str) -> bool:
    """Whether a phrase, like "this one" or "the others", says no more than a pronoun does."""
    return all(
        word in _PRO_FORMS or word in PRONOUNS or word in ("the", "of") for word in phrase.lower().split()
    )


def _tidy(phrase: str) -> str:
    phrase = " ".join(phrase.split()).strip("_*")
    if phrase[:1] not in "'‘":
        phrase = _CLOSING_POSSESSIVE.sub("", phrase) or phrase
    if phrase.count('"') == 1 or phrase.count("“") != phrase.count("”"):
        phrase = re.sub('["“”]', "", phrase)
    return phrase


def _is_capitalised(word: str) -> bool:
    word = word.lstrip("\"'“‘(_*")
    return not word.islower() and word[:1].isalnum()


def _proper_words(through_head: list[str], following: list[str], person: bool) -> list[str]:
    """The run of capitalised words around the head: "the Dutch firm Philips" gives "Philips"."""
    if not through_head or not _is_capitalised(through_head[-1]):
        return through_head
    joiners = _PARTICLES | {"of", "the"} if person else _NAME_JOINERS
    first = len(through_head) - 1
    for index in range(first - 1, -1, -1):
        word = through_head[index]
        if person and (word.lower() in _NO_PART_OF_A_NAME or word.endswith((",", "'s", "’s"))):
            break
        if _is_capitalised(word) or (index == 0 and word == "the" and first == 1):
            first = index
        elif word not in joiners:
            break
    last = 0
    for index, word in enumerate(following):
        if _is_capitalised(word):
            last = index + 1
        elif word not in joiners or (index == 0 and word in ("in", "at", "to", "a")):
            break
    return through_head[first:] + following[:last]


def _fullest(names: Counter[str]) -> str:
    """The name that spells out most of the others, so that one stray mention can't rename an entity."""
    if len(names) == 1:
        return next(iter(names))
    common = names.most_common(_MOST_NAMES_WEIGHED)
    words = {name: frozenset(_WORD.findall(name.lower())) - {"the"} for name, _ in common}

    def merit(name: str) -> tuple[int, int, bool]:
        initials = "".join(word[0] for word in name.split() if word[0].isupper() and word != "The")
        support = sum(
            count
            for other, count in common
            if words[other] <= words[name] or other.removeprefix("the ").replace(".", "") == initials
        )
        return support, len(words[name]), not name.isupper()

    return max(words, key=merit)


def _vagueness(phrase: str) -> tuple[bool, bool]:
    return is_pro_form(phrase), len(phrase) > 60
