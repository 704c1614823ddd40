"""What to call an entity: its fullest proper name, else a short description."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from antecede.document import Mention, MentionKind, Span
from antecede.english.heads import guess_head
from antecede.english.inflection import is_past
from antecede.english.pronouns import PRONOUNS
from antecede.english.usage import usage
from antecede.english.words import split_words

_CLOSING_POSSESSIVE = re.compile(r"\s?['’][sS]$|(?<=[sS])\s?['’]$")
_TRAILING_CLAUSE = re.compile(r"[,;:](?!\S)|\s[(\[–—]|\s-\s|—|--|\s(?:who|whom|whose|which|that|where)(?!\S)")
_OWNS_NOTHING = re.compile(r"[.,;]|\s(?:is|was|has|had|will|said|says|and|in|to|for|on)\s")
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
_FEW_MENTIONS = 8  # among so few, a name that comes once is believed
_LONGEST_COMPLEMENT = 4  # words after the head of a description, as in "the mayor of New York"
_MOST_DESCRIPTIONS_WEIGHED = 4


def entity_name(text: str, mentions: Sequence[Mention], entity_type: str | None = None) -> str | None:
    """A pronoun is the name only of an entity that has no other kind of mention."""
    names = Counter(short_form(mention, entity_type) for mention in mentions if mention.kind == "name")
    if names:
        name = _fullest(names, entity_type == "person")
        ending = (m for m in mentions if m.text.startswith(name) and m.text[len(name) :] in ("'s", "’s"))
        whole = next(ending, None)
        # "McDonald's": the name never comes bare, and once it owns nothing.
        if whole and all(m.text != name for m in mentions) and _OWNS_NOTHING.match(text, whole.end):
            return whole.text
        return name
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


def completed(mention: Mention, text: str) -> Mention:
    """Guess the text, kind and head of a mention that came with offsets only."""
    words = text[mention.start : mention.end]
    spans = split_words(words)
    if mention.kind or not spans:
        return replace(mention, text=words, kind=mention.kind or "other")
    first, last = spans[guess_head([words[start:end] for start, end in spans])]
    head = mention.head or Span(mention.start + first, mention.start + last)
    kind: MentionKind = "name" if text[head.start].isupper() else "description"
    if words.isalpha() and words.islower() and (is_past(words) or words in usage().mainly_verbs):
        kind = "other"
    return replace(mention, text=words, kind="pronoun" if words.lower() in PRONOUNS else kind, head=head)


@lru_cache(maxsize=4096)
def name_words(name: str) -> frozenset[str]:
    return frozenset(_WORD.findall(name.lower())) - {"the", "a", "an", "this", "that", "these", "those"}


def spells_out(name: str, other: str) -> bool:
    """Whether the other is the name, a part of it or its acronym."""
    if name_words(other) <= name_words(name):
        return True
    letters = other.rsplit(" ", 1)[-1].replace(".", "")
    return letters.isupper() and letters == "".join(
        w[0] for w in name.split() if w[0].isupper() and w != "The"
    )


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
        if word.endswith((",", ":")) and (person or not _is_capitalised(word)):
            break
        if person and (word.lower() in _NO_PART_OF_A_NAME or word.endswith(("'s", "’s"))):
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


def _fullest(names: Counter[str], person: bool) -> str:
    """The name that spells out most of the others, so that one stray mention can't rename an entity."""
    if len(names) == 1:
        return next(iter(names))
    first, total = next(iter(names)), names.total()
    common = {first: names[first], **dict(names.most_common(_MOST_NAMES_WEIGHED))}
    usual, most = names.most_common(1)[0]
    most_of_a_long_name = max((count for name, count in common.items() if " " in name), default=0)

    def is_attested(name: str) -> bool:
        """Among hundreds of "Lincoln"s, one "Abraham Lincoln Online" is a slip, and so is "Old Athens"."""
        count = names[name]
        if name in (first, usual) or name_words(name) == name_words(usual):
            return True
        if person:
            return count * _FEW_MENTIONS >= total or 2 * count >= max(4, most_of_a_long_name)
        return 2 * count >= most or (count * _FEW_MENTIONS >= total and not name.endswith(f" {usual}"))

    def merit(name: str) -> tuple[int, int, bool, int]:
        support = sum(count for other, count in common.items() if spells_out(name, other))
        weight = 3 if name.startswith(("the ", "The ")) else 1  # a modifier drops it: "United States law"
        return support, len(name_words(name)), not name.isupper(), names[name] * weight

    return max(filter(is_attested, common), key=merit)


def _vagueness(phrase: str) -> tuple[bool, bool]:
    return is_pro_form(phrase), len(phrase) > 60
