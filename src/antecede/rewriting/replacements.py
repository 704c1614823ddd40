"""The changes that put a name in one mention's place, or beside it, and leave the sentence grammatical."""

import re

from antecede.document import Mention, Span
from antecede.english.inflection import MODALS, capitalised, is_past
from antecede.english.naming import name_words, short_form, spells_out
from antecede.english.pronouns import Pronoun
from antecede.english.usage import contracted_d, contracted_s, usage, words_after
from antecede.rewriting.agreement import agreeing_verbs
from antecede.rewriting.edits import Change
from antecede.rewriting.referents import Referent, Referents, third_person

_CONTRACTION = re.compile(r"['’](s|d|ll|re|ve)\b", re.IGNORECASE)
_AUXILIARIES = {"ll": "will", "re": "are", "ve": "have"}
_EITHER = "he|she|him|her|his|hers|they|them|their"
_AUXILIARY = (
    r"(?:is|are|was|were|do|does|did|has|have|had|will|wo|would|can|ca|could|should|must|ai)(?:n['’]t)?"
)
# Places where only a pronoun will do. The first pattern ends at the pronoun, and the second starts with it.
_FIXED_BEFORE = re.compile(r"[^\W_][-/]?\Z")
_FIXED_FROM = re.compile(
    rf"""\w+(?:[-/][^\W_]|\s+or\s+(?:{_EITHER})\b)
    | (?:he|she|they|him|them)\s+who(?:m|se)?\b
    | (?:his|her|their)\s+(?:royal\s+)?(?:majest|highness|lordship|ladyship|excellenc|holiness|(?-i:Grace))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OPENS_TAG = re.compile(rf"(?:[,;—]|--)\s*{_AUXILIARY}\s+\Z", re.IGNORECASE)
_CLOSES_TAG = re.compile(r"(?:\s+not)?\s*(?:[?.!]|,\s+[\w. ]{1,20}\?)")
_IDIOMS = re.compile(
    r"""\b(?:(?:on|of)\s+(?:his|her|its|their)\s+own(?=\s*[^\w\s]|\s+(?:and|in|to|for|accord)\b|\s*\Z)
    | (?:do|does|did|done|doing|try|tries|tried|trying|at)\s+(?:his|her|its|their)\s+(?:best|utmost)
    | for\s+(?:his|her|its|their)\s+part(?=,)
    | (?:damn|hang|confound|darn|that['’]s)\s+it(?=\s*[^\w\s]))\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "It is hard to say", "it seems that", "it was snowing": too often a dummy for any link to be trusted.
_DUMMY_FROM = re.compile(
    r"""it(?:['’]s|\s+(?:is|was|(?:would|will|may|might|could|has|had)\s+(?:not\s+)?be(?:en)?))(?:n['’]t)?\s+
      (?:(?:not|\w+ly|very|so|too|quite|also|more|less|still|just)\s+){0,2}
      (?: (?:raining|snowing|drizzling|time|o['’]clock|noon|midnight|because|when)\b
        | (?:hard|easy|difficult|(?:im)?possible|important|necessary|best|better|wise|rare|common|impolite
            |natural|vain|useless|right|wrong|nice|good|fair|safe)\s+(?:for\s+\w+\s+)?to\b
        | \w+\s+(?:that|whether)\b )
    | it\s+(?:\w+\s+)?(?:seem|appear|happen|follow|turn)(?:s|ed)?\s+(?:out\s+|to\s+\w+\s+)?(?:that|as|like)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COUNTED_BEFORE = re.compile(
    r"\b(?:both|all|each|either|neither|none|one|two|three|four|any|some|most|many|few|several)\s+of\s+\Z",
    re.IGNORECASE,
)
_COUNTED_AFTER = re.compile(r"(?:['’]\w+|\s+(?:are|were|have|had|will))?\s+(?:all|both|each|two)\b")
_NAMING = re.compile(
    r"(?:\s+(?:\w+\s+)?name)?(?:['’](?:s|re)|\s+(?:is|was|are|were)(?:n['’]t)?)?"
    r"(?:\s+(?:not|also|only|called|named|known\s+as|born))*,?\s+[\"“']?"
)
_ONLY_A_VERB = re.compile(rf"(?:\s+(?:{_AUXILIARY}|not|never))*\s+[a-z]+\s+")
_OPENS_CLAUSE = re.compile(r"(?:^|[.!?;]\s+)\Z")
_DEFINITE = re.compile(r"(?:the|this|that|these|those|his|her|its|their)\s", re.IGNORECASE)
_POSSESSIVE_ENDING = re.compile(r"['’]s?\Z")
_REACH = 40


def replace_pronoun(referents: Referents, mention: Mention, referent: Referent) -> list[Change]:
    """The name and any verbs that must agree with it; nothing where the pronoun should stay."""
    pronoun = third_person(mention)
    name = _name_for_pronoun(referents, mention, referent)
    text = referents.text
    if not pronoun or not name or _is_fixed(text, mention, pronoun, referent):
        return []
    if _is_its_own_object(referents, mention, referent, name):
        return []
    words, end, auxiliary = referents.in_case(name, mention, referent), mention.end, None
    singular_they = pronoun.lemma == "they" and not referent.plural
    if contraction := _CONTRACTION.match(text, end):
        if "subject" not in pronoun.cases:
            return []
        end = contraction.end()
        ending, after = contraction[1].lower(), words_after(text, end)
        auxiliary = _AUXILIARIES.get(ending) or (contracted_s if ending == "s" else contracted_d)(after)
        if auxiliary is None:
            return []
        words += " " + ({"are": "is", "have": "has"} if singular_they else {}).get(auxiliary, auxiliary)
    elif text[end : end + 1].isalnum():
        return []
    change = Change(mention.start, end, _cased(words, mention), referent.index, referent.confidence(mention))
    if singular_they and pronoun.cases == ("subject",):
        return [change, *agreeing_verbs(text, Span(mention.start, end), auxiliary)]
    return [change]


def replace_description(referents: Referents, mention: Mention, referent: Referent) -> list[Change]:
    """A proper name for a plain definite description of the same number."""
    if mention.kind != "description" or not referent.proper or not _DEFINITE.match(mention.text):
        return []
    name = referents.name_for(mention, referent)
    plain = short_form(mention) == " ".join(_POSSESSIVE_ENDING.sub("", mention.text).split())
    if not name or not plain or _is_named_here(referents, mention, referent):
        return []
    return [_in_place_of(referents, mention, referent, name)]


def lengthen_name(referents: Referents, mention: Mention, referent: Referent) -> list[Change]:
    """A person's whole name for a part of it."""
    part = _POSSESSIVE_ENDING.sub("", mention.text)
    if mention.kind != "name" or referent.entity.type != "person" or part not in referent.phrase:
        return []
    name = referents.name_for(mention, referent)
    return [_in_place_of(referents, mention, referent, name)] if name else []


def annotate(referents: Referents, mention: Mention, referent: Referent) -> list[Change]:
    """Morton's style: "his (Beethoven's)"."""
    text, end = referents.text, mention.end
    if mention.kind == "pronoun":
        name = _name_for_pronoun(referents, mention, referent)
        if contraction := _CONTRACTION.match(text, end):
            end = contraction.end()
    elif referent.proper and mention.kind != "other" and not says_name(mention, referent):
        name = None if _is_named_here(referents, mention, referent) else referents.name_for(mention, referent)
    else:
        return []
    last = mention.head.end if mention.head and not _POSSESSIVE_ENDING.search(mention.text) else end
    if mention.kind != "pronoun" and text[last : last + 1] == ",":
        end = last
    if not name or text[end : end + 1].isalnum():
        return []
    # Only the last character is rewritten, so that mentions nested in this one can change too.
    start = mention.start if mention.kind == "pronoun" else end - 1
    words = f"{text[start:end]} ({referents.in_case(name, mention, referent)})"
    return [Change(start, end, words, referent.index, referent.confidence(mention))]


def says_name(mention: Mention, referent: Referent) -> bool:
    if mention.kind == "pronoun":
        return False
    return mention is referent.source or name_words(referent.phrase) <= name_words(mention.text)


def _name_for_pronoun(referents: Referents, mention: Mention, referent: Referent) -> str | None:
    pronoun = third_person(mention)
    if not pronoun or "reflexive" in pronoun.cases:
        return None
    name = referents.name_for(mention, referent)
    return None if not name or _is_named_here(referents, mention, referent) else name


def _is_named_here(referents: Referents, mention: Mention, referent: Referent) -> bool:
    """As in "she is Ada", "they call her Ada" and "Ada, the author", where a name would say nothing."""
    text = referents.text
    naming = _NAMING.match(text, mention.end)
    if naming and referent.proper:
        following = text[naming.end() : naming.end() + _REACH].partition(" ")[0].rstrip('.,;!?"”')
        says_so = naming[0].strip() not in ("", ",") or mention.text.lower() not in ("his", "its", "their")
        if (
            says_so
            and following[:1].isupper()
            and name_words(following)
            and spells_out(referent.phrase, following)
        ):
            return True
    elif naming and naming[0].strip(", ") and referent.source and referent.source.start == naming.end():
        return True
    return mention.kind != "pronoun" and text[max(0, mention.start - 100) : mention.start].endswith(
        (referent.phrase + ", ", referent.phrase + " (")
    )


def _is_its_own_object(referents: Referents, mention: Mention, referent: Referent, name: str) -> bool:
    """In "she asked her", the two are different people, or it would be "herself"."""
    if mention.text.lower() not in ("him", "her", "them", "it"):
        return False
    recent = referents.within(mention.start - _REACH, mention.start)
    subject = next((each for each, owner in reversed(recent) if owner is referent), None)
    if subject is None or not _ONLY_A_VERB.fullmatch(referents.text, subject.end, mention.start):
        return False
    is_subject = subject.text.lower() in ("he", "she", "they") or _OPENS_CLAUSE.search(
        referents.text, max(0, subject.start - 8), subject.start
    )
    *auxiliaries, verb = referents.text[subject.end : mention.start].split()
    is_verb = not MODALS.isdisjoint(auxiliaries) or is_past(verb) or verb in usage().mainly_verbs
    return bool(is_subject) and is_verb and referents.in_case(name, mention, referent) == name


def _is_fixed(text: str, mention: Mention, pronoun: Pronoun, referent: Referent) -> bool:
    start, end = mention.start, mention.end
    before = max(0, start - _REACH // 2)
    if _FIXED_FROM.match(text, start) or _FIXED_BEFORE.search(text, max(0, start - 2), start):
        return True
    if text[before:start].endswith(" or ") and re.search(rf"(?i)\b(?:{_EITHER}) or \Z", text[before:start]):
        return True
    if _CLOSES_TAG.match(text, end) and _OPENS_TAG.search(text, before, start):
        return True
    if text.startswith((" own", " best", " utmost", " part"), end) or pronoun.lemma == "it":
        idiom = _IDIOMS.search(text, before, end + _REACH)
        if idiom and idiom.start() < start < idiom.end():
            return True
    if pronoun.lemma != "they":
        return pronoun.lemma == "it" and _DUMMY_FROM.match(text, start) is not None
    if _COUNTED_BEFORE.search(text, before, start):
        return referent.joined or not referent.plural
    return not referent.plural and _COUNTED_AFTER.match(text, end) is not None


def _in_place_of(referents: Referents, mention: Mention, referent: Referent, name: str) -> Change:
    words = referents.in_case(name, mention, referent)
    cased = capitalised(words) if mention.text[0].isupper() else words
    return Change(mention.start, mention.end, cased, referent.index, referent.confidence(mention))


def _cased(words: str, pronoun: Mention) -> str:
    if pronoun.text.isupper():
        return words.upper()
    return capitalised(words) if pronoun.text[0].isupper() else words
