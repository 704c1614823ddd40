"""What can stand in for an entity's mentions, and for which of them."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from antecede.document import Document, Entity, Mention, Span
from antecede.english.inflection import may_be_plural, possessive
from antecede.english.naming import completed, entity_name, is_pro_form, name_words, short_form, spells_out
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.english.sentences import paragraph_starts, quotations
from antecede.english.usage import her_is_possessive, usage, words_after, words_before
from antecede.rewriting.confidence import LinkGraph
from antecede.rewriting.phrasing import LONGEST_NAME, NEARBY, describes, inside_sentence, lacks_an_article

MIN_CONFIDENCE = 0.85  # chosen on OntoGUM dev by benchmarks/rewriting.py --sweep

_COLLECTIVES = frozenset(
    "army audience band board class club committee company council couple court crew crowd department family "
    "firm gang government group jury party public staff team union".split()
)
_SINGULAR_TOO = tuple(
    "ics series species news gas means lens data media fish sheep deer craft youth ese".split()
)
_RULES_OUT = {
    "he": frozenset(
        "mrs miss ms lady madame woman girl mother daughter sister wife aunt niece queen".split()
    ),
    "she": frozenset("mr sir lord man boy father son brother husband uncle nephew king".split()),
}
_SPEAKERS_WORDS = re.compile(r"\b(?:i|me|my|we|us|our|you|your|thy)\b", re.IGNORECASE)
_JOINED_AFTER = re.compile(r",?\s+(?:and|with)\s+(?!they\b)")
_TOGETHER = re.compile(r"[^.!?]{0,80}\b(?:together|each other|one another)\b")
_JOINED_BEFORE = re.compile(r"\b(?:and|with)\s+\Z")
_ANOTHER_PERSON = re.compile(
    r"(?<=[a-z,])(?<!\bin)(?<!\bat)(?<!\bof)(?<!\bon)(?<!\bfrom)(?<!\bthe)\s+[A-Z][a-z]"
    r"|\b(?:[Hh]e|[Ss]he|him|her)\b|\b(?:me+ts?|join(?:s|ed)|marrie[sd]|visit(?:s|ed)|with)\s+(?:an?|the)\s"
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


def _may_be_one_person(referent: Referent, pronoun: Pronoun) -> bool:
    words = referent.phrase.lower().partition(" of ")[0].split()
    # A title comes first, unless it belongs to an owner: "Mrs. Bennet's brother".
    telling = words[0].rstrip(".") if referent.proper else words[-1]
    if referent.joined or telling in _RULES_OUT.get(pronoun.lemma, ()):
        return False
    return referent.proper or not lacks_an_article(referent.phrase)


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
        return None if unresolved and abs(mention.start - source.start) > NEARBY // 10 else phrase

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
        if source and not describes(source, name, head, joined):
            return None
        lemmas = Counter(pronoun.lemma for pronoun in map(third_person, entity.mentions) if pronoun)
        one_person = proper and not name.lower().startswith("the ") and entity.type == "person"
        plural = joined or (may_be_plural(head) and not one_person)
        same = {form for form in {form for _, form in forms} if spells_out(name, form)}
        confidences = graph.confidences(mention.span for mention, form in forms if form in same or not source)
        phrase = inside_sentence(self.text, name, source, head) if source else name
        return Referent(index, entity, source, phrase, proper, plural, joined, lemmas, confidences)

    def _agrees(self, mention: Mention, pronoun: Pronoun, referent: Referent) -> bool:
        lemmas = referent.lemmas
        if pronoun.lemma != "they":
            if pronoun.lemma != "it" and not _may_be_one_person(referent, pronoun):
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
        recent = self.within(mention.start - NEARBY, mention.start)
        last = next((m for m, r in reversed(recent) if r is referent and m.kind != "pronoun"), None)
        if last is None:
            return False
        if _JOINED_AFTER.match(self.text, last.end) or _TOGETHER.match(self.text, mention.end):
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
                if len(form.split()) < LONGEST_NAME:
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
