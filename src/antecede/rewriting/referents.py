"""What can stand in for an entity's mentions, and for which of them."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from antecede.document import Document, Entity, Mention, Span
from antecede.english.inflection import is_past, may_be_plural, possessive
from antecede.english.naming import completed, entity_name, is_pro_form, name_words, short_form, spells_out
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.english.sentences import paragraph_starts, quotations
from antecede.english.usage import her_is_possessive, usage, words_after, words_before
from antecede.rewriting.confidence import LinkGraph

MIN_CONFIDENCE = 0.5

_LONGEST_NAME = 9  # words
_NEARBY = 3000  # characters
_QUANTIFIERS = frozenset(
    "each every no any either neither what which whose whatever such most few fewer more how".split()
)
_DETERMINERS = frozenset("the a an this that these those some another one many several both all".split())
_DEFINITE = {"a": "the", "an": "the", "some": "the", "one": "the", "many": "the", "another": "the other"}
_NUMBERS = frozenset("two three four five six seven eight nine ten eleven twelve several".split())
_COLLECTIVES = frozenset(
    "army audience band board class club committee company council couple court crew crowd department family "
    "firm gang government group jury party public staff team union".split()
)
_SINGULAR_TOO = tuple(
    "ics series species news gas means lens data media fish sheep deer craft youth ese".split()
)
_SPEAKERS_WORDS = re.compile(r"\b(?:i|me|my|we|us|our|you|your|thy)\b", re.IGNORECASE)
_JOINED_AFTER = re.compile(r",?\s+(?:and|with)\s")
_JOINED_BEFORE = re.compile(r"\b(?:and|with)\s+\Z")
_ANOTHER_PERSON = re.compile(
    r"(?<=[a-z,])(?<!\bin)(?<!\bat)(?<!\bof)(?<!\bon)(?<!\bfrom)(?<!\bthe)\s+[A-Z][a-z]|\b(?:[Hh]e|[Ss]he|him|her)\b"
)


@dataclass(frozen=True, slots=True)
class Referent:
    index: int  # in Document.entities
    entity: Entity
    source: Mention | None  # the mention that the name was cut from
    phrase: str  # the name as it would stand inside a sentence
    proper: bool
    plural: bool
    joined: bool  # a coordination
    lemmas: Counter[str]  # of its third-person pronouns
    confidences: dict[Span, float]

    def confidence(self, mention: Mention) -> float:
        """A mention that no link explains was put in its entity by the caller."""
        return self.confidences.get(mention.span, 1.0)


def third_person(mention: Mention) -> Pronoun | None:
    pronoun = PRONOUNS.get(mention.text.lower()) if mention.kind == "pronoun" else None
    return pronoun if pronoun and pronoun.person == 3 else None


class Referents:
    """A document's entities that have a usable name, and their mentions in the order of the text."""

    def __init__(self, document: Document, min_confidence: float = MIN_CONFIDENCE) -> None:
        self.text = document.text
        self.min_confidence = min_confidence
        graph = LinkGraph(document.links)
        found = (self._referent(index, entity, graph) for index, entity in enumerate(document.entities))
        self.referents = [referent for referent in found if referent]
        self.mentions = sorted(
            ((mention, referent) for referent in self.referents for mention in referent.entity.mentions),
            key=lambda pair: (pair[0].start, -pair[0].end),
        )
        self._starts = [mention.start for mention, _ in self.mentions]
        self._phrases: dict[int, str] = {}

    def within(self, start: int, end: int) -> list[tuple[Mention, Referent]]:
        """The mentions that start in a stretch."""
        return self.mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def name_for(self, mention: Mention, referent: Referent) -> str | None:
        """The words that say who a mention is, unless that is doubtful or they would mislead there."""
        if referent.confidence(mention) < self.min_confidence:
            return None
        pronoun = third_person(mention)
        if pronoun and not self._agrees(mention, pronoun, referent):
            return None
        source = referent.source
        if source is None or (referent.proper and not referent.joined):
            return referent.phrase
        if source.start <= mention.start < source.start + len(referent.phrase):
            return None
        phrase = self._without_pronouns(referent)
        if _SPEAKERS_WORDS.search(phrase) and self._quotation(source) != self._quotation(mention):
            return None
        unresolved = any(word in PRONOUNS and PRONOUNS[word].person == 3 for word in phrase.lower().split())
        return None if unresolved and abs(mention.start - source.start) > _NEARBY // 10 else phrase

    def in_case(self, name: str, mention: Mention, referent: Referent) -> str:
        """The name, made possessive if the mention is."""
        word = mention.text.lower()
        pronoun = third_person(mention)
        if pronoun is None:
            owns = word.endswith(("'s", "’s", "s'", "s’"))
        elif "object" in pronoun.cases and "determiner" in pronoun.cases:
            before, after = words_before(self.text, mention.start), words_after(self.text, mention.end)
            owns = her_is_possessive(before, after)
        else:
            owns = "determiner" in pronoun.cases or "possessive" in pronoun.cases
        if not owns:
            return name
        last = name.rsplit(None, 1)[-1]
        one_person = referent.joined or (referent.entity.type == "person" and not referent.plural)
        one_person = one_person or (pronoun is not None and pronoun.lemma in ("he", "she"))
        return possessive(name, may_be_plural(last) and (last.islower() or not one_person), self.apostrophe)

    @cached_property
    def apostrophe(self) -> str:
        curly, straight = self.text.count("’"), self.text.count("'")
        return "’" if curly > straight or (not straight and "“" in self.text) else "'"

    def _referent(self, index: int, entity: Entity, graph: LinkGraph) -> Referent | None:
        if any(mention.kind is None for mention in entity.mentions):
            mentions = tuple(completed(mention, self.text) for mention in entity.mentions)
            entity = Entity(mentions, entity.name, entity.type)
        name = entity.name or entity_name(self.text, entity.mentions, entity.type)
        if not name or not name.strip() or (is_pro_form(name) and (len(name) == 1 or not name.isupper())):
            return None
        forms = [(m, short_form(m, entity.type)) for m in entity.mentions if m.kind != "pronoun"]
        source = next((mention for mention, form in forms if name in (form, mention.text)), None)
        proper = source is None or source.kind == "name"
        head = self.text[slice(*source.head)] if source and source.head else name.split()[-1]
        joined = head.lower() in ("and", "&")
        if source and not proper and not self._describes(source, name, head, joined):
            return None
        lemmas = Counter(pronoun.lemma for pronoun in map(third_person, entity.mentions) if pronoun)
        one_person = proper and not name.lower().startswith("the ") and entity.type == "person"
        plural = joined or (may_be_plural(head) and not one_person)
        same = {form for form in {form for _, form in forms} if spells_out(name, form)}
        confidences = graph.confidences(mention.span for mention, form in forms if form in same or not source)
        phrase = self._inside_sentence(name, source, head) if source else name
        return Referent(index, entity, source, phrase, proper, plural, joined, lemmas, confidences)

    def _describes(self, source: Mention, name: str, head: str, joined: bool) -> bool:
        """Not a verb, a clause, or a phrase like "every child" that names no one in particular."""
        words = name.lower().split()
        return (
            (source.kind == "description" or joined)
            and len(words) <= _LONGEST_NAME
            and words[0] not in _QUANTIFIERS
            and not is_pro_form(head)
            and not (head.endswith("ed") and is_past(head) and words[0] != "the")
        )

    def _inside_sentence(self, name: str, source: Mention, head: str) -> str:
        first, space, rest = name.partition(" ")
        lowered = first.lower()
        if first == lowered.capitalize() and self._capital_is_positional(first, source, head):
            first = lowered
        if source.kind != "name" and rest:
            if lowered in _DEFINITE and not rest.startswith(("few ", "lot ", "number of", "of ")):
                return f"{_DEFINITE[lowered]} {rest}"
            if lowered in _NUMBERS:
                return f"the {lowered} {rest}"
        return first + space + rest

    def _capital_is_positional(self, word: str, source: Mention, head: str) -> bool:
        lowered = word.lower()
        if lowered in PRONOUNS:
            return lowered != "i"
        if not self._opens_sentence(source):
            return False
        if source.kind == "name" or lowered in _DETERMINERS:
            return source.kind != "name" or lowered == "the"
        start = max(0, source.start - _NEARBY)
        nearby = self.text[start : source.end + _NEARBY]
        if f" {lowered}" in nearby:
            return True
        if re.search(rf"[a-z,] {re.escape(word)}\b", nearby):
            return False
        plain_noun = word == head and source.kind == "description"
        return plain_noun or (head != "and" and lowered.split("-")[0] in usage().common_words)

    def _opens_sentence(self, mention: Mention) -> bool:
        before = self.text[max(0, mention.start - 8) : mention.start].rstrip(" ")
        return not before or not (before[-1].isalnum() or before[-1] in ",;")

    def _agrees(self, mention: Mention, pronoun: Pronoun, referent: Referent) -> bool:
        lemmas = referent.lemmas
        if pronoun.lemma != "they":
            if referent.joined and pronoun.lemma != "it":
                return False
            if referent.plural and not referent.proper and not referent.phrase.endswith(_SINGULAR_TOO):
                return False
            rivals = (count for lemma, count in lemmas.items() if lemma not in (pronoun.lemma, "they"))
            return lemmas[pronoun.lemma] > max(rivals, default=0)
        if referent.plural:
            return lemmas["they"] > lemmas["he"] + lemmas["she"]
        if lemmas["he"] + lemmas["she"] >= max(1, lemmas["they"] // 3):
            return False
        if referent.entity.type == "organization" or not _COLLECTIVES.isdisjoint(name_words(referent.phrase)):
            return True
        may_be_people = referent.entity.type in ("person", None) or referent.proper
        return may_be_people and not self._in_company(mention, referent)

    def _in_company(self, mention: Mention, referent: Referent) -> bool:
        """Whether "they" could be this person together with another."""
        recent = self.within(mention.start - _NEARBY, mention.start)
        last = next((m for m, r in reversed(recent) if r is referent and m.kind != "pronoun"), None)
        if last is None:
            return False
        if _JOINED_AFTER.match(self.text, last.end) and not self.text.startswith(
            mention.text, last.end + len(" and ")
        ):
            return True
        if _JOINED_BEFORE.search(self.text, max(0, last.start - 8), last.start):
            return True
        opening = self.text[max(0, last.start - 100) : last.start].rpartition(". ")[2]
        subject = opening.split(None, 1)[0].strip('"“,') if opening.strip() else ""
        first_they = next((m for m, r in recent if r is referent and m.start >= last.end), mention)
        return bool(
            (subject.istitle() and subject.lower() not in usage().common_words)
            or _ANOTHER_PERSON.search(opening)
            or _ANOTHER_PERSON.search(self.text, last.end, first_they.start)
        )

    def _without_pronouns(self, referent: Referent) -> str:
        """The name, with "his sister" made "Tom's sister"."""
        if referent.index in self._phrases or referent.source is None:
            return self._phrases.get(referent.index, referent.phrase)
        phrase = self._phrases[referent.index] = referent.phrase  # also ends a cycle of names
        source = referent.source
        for inner, owner in self.within(source.start, source.start + len(phrase)):
            pronoun = third_person(inner) if owner is not referent else None
            if pronoun and "reflexive" not in pronoun.cases and (name := self.name_for(inner, owner)):
                form = self.in_case(name, inner, owner)
                if len(form.split()) < _LONGEST_NAME:
                    before, *after = re.split(rf"(?i)\b{inner.text}\b", phrase, maxsplit=1)
                    phrase = form.join([before, *after])
        self._phrases[referent.index] = phrase
        return phrase

    @cached_property
    def _quotations(self) -> list[Span]:
        return quotations(self.text, paragraph_starts(self.text))

    def _quotation(self, mention: Mention) -> int | None:
        index = bisect_left(self._quotations, mention.span) - 1
        return index if index >= 0 and mention.start < self._quotations[index].end else None
