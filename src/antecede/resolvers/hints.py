"""Entities that the caller already knows, imposed on any resolver's decisions."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from antecede.document import Document, Link, Mention, Span
from antecede.english.pronouns import PRONOUNS
from antecede.errors import InputError
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver

_PRONOUN_REACH = 400  # characters back to a known entity's last mention: about three sentences
_PRONOUN_CONFIDENCE = 0.9
_THIRD_PERSON = {form: pronoun.lemma for form, pronoun in PRONOUNS.items() if pronoun.person == 3}
_THIRD_PERSON_FORM = re.compile(rf"\b(?:{'|'.join(_THIRD_PERSON)})\b", re.IGNORECASE)
_PIECE = re.compile(r"[^\W_]+|\S")
_NEXT_WORD = re.compile(r"(?<=\w) (\w\w+)")
_FIELDS = ("name", "aliases", "pronouns", "type")


@dataclass(frozen=True, slots=True)
class Hint:
    """A known entity. `pronouns` is written as people write it: "she", "they/them", "he/they"."""

    name: str
    aliases: Sequence[str] = ()
    pronouns: str | None = None
    type: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.aliases, list | tuple):
            raise InputError(f"the aliases of {self.name!r} must be a list")
        object.__setattr__(self, "aliases", tuple(self.aliases))
        if not all(isinstance(form, str) and form.strip() for form in (self.name, *self.aliases)):
            raise InputError(f"the name and aliases of {self.name!r} must be strings that are not empty")
        if not isinstance(self.pronouns, str | None) or not isinstance(self.type, str | None):
            raise InputError(f"the pronouns and type of {self.name!r} must be strings")
        for form in self._pronoun_forms():
            if form not in _THIRD_PERSON:
                known = ", ".join(dict.fromkeys(_THIRD_PERSON.values()))
                raise InputError(f"{self.name!r} has the pronoun {form!r}, which is no form of {known}")

    def _pronoun_forms(self) -> list[str]:
        return re.findall(r"\w+", (self.pronouns or "").lower())

    def pronoun_lemmas(self) -> frozenset[str]:
        return frozenset(_THIRD_PERSON[form] for form in self._pronoun_forms())


HintLike = Hint | Mapping[str, Any]


def as_hints(entries: Iterable[HintLike]) -> tuple[Hint, ...]:
    hints = []
    for entry in entries:
        if isinstance(entry, Mapping) and "name" in entry and all(key in _FIELDS for key in entry):
            entry = Hint(**entry)
        if not isinstance(entry, Hint):
            raise InputError(
                f"a hint has a name, and may have aliases, pronouns and a type, not {entry!r:.80}"
            )
        hints.append(entry)
    _owners(hints)
    return tuple(hints)


class HintedResolver(Resolver):
    """Links the known entities' names, and keeps the inner resolver's links where they agree with that."""

    def __init__(self, inner: Resolver, hints: Iterable[HintLike]) -> None:
        super().__init__(threads=inner.threads, min_confidence=inner.min_confidence)
        self.inner = inner
        self.hints = as_hints(hints)
        self._finder = _NameFinder(self.hints)
        self._pronouns = [hint.pronoun_lemmas() for hint in self.hints]

    def decide(self, document: Document) -> Decisions:
        decisions = self.inner.decide(document)
        mentions = {mention.span: mention for mention in decisions.mentions}
        allowed = _span_filter(document)
        known = self._known_mentions(document.text, mentions, allowed)
        if not known:
            return decisions
        links = [link for link in decisions.links if link.confidence >= self.min_confidence]
        pronouns = _third_person_pronouns(document.text, allowed)
        links = _Relinker(known, pronouns, self._pronouns).relink(links)
        for span in (span for link in links for span in (link.anaphor, link.antecedent)):
            if span not in mentions:
                text = document.text[span.start : span.end]
                mentions[span] = Mention(*span, text, "pronoun", span)
        labels = {span: (self.hints[index].name, self.hints[index].type) for span, index in known.items()}
        return replace(decisions, mentions=list(mentions.values()), links=links, labels=labels)

    def _known_mentions(
        self, text: str, mentions: dict[Span, Mention], allowed: Callable[[Span], bool]
    ) -> dict[Span, int]:
        """Each occurrence of a known name, as the resolver's mention that it heads or else a new one."""
        headed = sorted(((mention.head or mention.span), span) for span, mention in mentions.items())
        known = {}
        for place, last_word, index in self._finder.find(text):
            first = bisect_left(headed, place.start, key=lambda pair: pair[0].start)
            last = bisect_left(headed, place.end, key=lambda pair: pair[0].start)
            around = [
                span
                for head, span in headed[first:last]
                if head.end <= place.end and span.start <= place.start and place.end <= span.end
            ]
            if around:
                known[place if place in around else around[0]] = index
            elif place in mentions or (allowed(place) and not _name_goes_on(text, place)):
                mentions.setdefault(place, Mention(*place, text[place.start : place.end], "name", last_word))
                known[place] = index
        return known


class _NameFinder:
    """Finds names as runs of whole words, longest first, in time that doesn't grow with their number."""

    def __init__(self, hints: Sequence[Hint]) -> None:
        self._owners = _owners(hints)
        # Case tells "Will" from "will", so only the start of a sentence and a heading may change it.
        for (first, *rest), index in list(self._owners.items()):
            self._owners.setdefault((first[0].upper() + first[1:], *rest), index)
            self._owners.setdefault(tuple(piece.upper() for piece in (first, *rest)), index)
        self._beginnings = {form[:size] for form in self._owners for size in range(1, len(form) + 1)}

    def find(self, text: str) -> Iterator[tuple[Span, Span, int]]:
        """Each name's place, its last word and its hint's index."""
        text = text.replace("’", "'")
        taken = 0
        for first in _PIECE.finditer(text):
            if first.start() < taken or (first[0],) not in self._beginnings:
                continue
            form: tuple[str, ...] = ()
            longest, word = None, first
            for piece in _PIECE.finditer(text, first.start()):
                form += (piece[0],)
                if form not in self._beginnings:
                    break
                word = piece if piece[0].isalnum() else word
                if form in self._owners:
                    longest = Span(first.start(), piece.end()), Span(*word.span()), self._owners[form]
            if longest:
                taken = longest[0].end
                yield longest


class _Relinker:
    """Joins mentions into groups, none of which has two known entities or a pronoun unfit for its own."""

    def __init__(
        self, known: Mapping[Span, int], pronouns: Mapping[Span, str], lemmas: Sequence[frozenset[str]]
    ) -> None:
        self._known, self._pronouns, self._lemmas = known, pronouns, lemmas
        self._groups: dict[Span, _Group] = {}

    def relink(self, links: Iterable[Link]) -> list[Link]:
        kept = []
        latest: dict[int, Span] = {}
        for span, index in self._known.items():
            if index in latest:
                self._join(span, latest[index])
                kept.append(Link(span, latest[index], 1.0, "hint: known name"))
            latest[index] = span

        by_anaphor = defaultdict(list)
        for link in links:
            by_anaphor[link.anaphor].append(link)
        last_to_fit: dict[str, Span] = {}
        for span in sorted({*by_anaphor, *self._known, *self._pronouns}):
            kept += [link for link in by_anaphor[span] if self._join(span, link.antecedent)]
            lemma = self._pronouns.get(span)
            # An "it" that the resolver left alone most likely refers to nothing.
            if (
                lemma in last_to_fit
                and len(self._group(span).spans) == 1
                and (lemma != "it" or by_anaphor[span])
            ):
                antecedent = last_to_fit[lemma]
                if span.start - antecedent.end <= _PRONOUN_REACH and self._join(span, antecedent):
                    kept.append(Link(span, antecedent, _PRONOUN_CONFIDENCE, "hint: known pronouns"))
            if (hint := self._group(span).hint) is not None:
                last_to_fit.update(dict.fromkeys(self._lemmas[hint], span))
        return sorted(kept, key=lambda link: link.anaphor)

    def _group(self, span: Span) -> "_Group":
        if span not in self._groups:
            lemmas = {self._pronouns[span]} if span in self._pronouns else set()
            self._groups[span] = _Group([span], self._known.get(span), lemmas)
        return self._groups[span]

    def _join(self, first: Span, second: Span) -> bool:
        smaller, larger = sorted(
            (self._group(first), self._group(second)), key=lambda group: len(group.spans)
        )
        hints = {smaller.hint, larger.hint} - {None}
        if smaller is larger or len(hints) > 1:
            return False
        hint, lemmas = next(iter(hints), None), smaller.lemmas | larger.lemmas
        if hint is not None and self._lemmas[hint] and not lemmas <= self._lemmas[hint]:
            return False
        larger.spans += smaller.spans
        larger.hint, larger.lemmas = hint, lemmas
        self._groups.update(dict.fromkeys(smaller.spans, larger))
        return True


@dataclass(slots=True)
class _Group:
    spans: list[Span]
    hint: int | None
    lemmas: set[str]  # of its third-person pronouns


def _owners(hints: Sequence[Hint]) -> dict[tuple[str, ...], int]:
    """From the words and marks of each name and alias to its hint's index."""
    owners: dict[tuple[str, ...], int] = {}
    for index, hint in enumerate(hints):
        for form in (hint.name, *hint.aliases):
            owner = owners.setdefault(tuple(_PIECE.findall(form.replace("’", "'"))), index)
            if owner != index:
                raise InputError(f"{form!r} stands for both {hints[owner].name!r} and {hint.name!r}")
    return owners


def _name_goes_on(text: str, place: Span) -> bool:
    """The "Ada" of "Ada Smith" is not the Ada that the caller knows."""
    return bool((following := _NEXT_WORD.match(text, place.end)) and following[1].istitle())


def _span_filter(document: Document) -> Callable[[Span], bool]:
    """Whether a span may be a new mention: it keeps to the caller's own mentions and tokens."""
    if document.mentions:
        return {mention.span for mention in document.mentions}.__contains__
    starts, ends = {token.start for token in document.tokens}, {token.end for token in document.tokens}
    return lambda span: not starts or (span.start in starts and span.end in ends)


def _third_person_pronouns(text: str, allowed: Callable[[Span], bool]) -> dict[Span, str]:
    forms = ((Span(*found.span()), found[0].lower()) for found in _THIRD_PERSON_FORM.finditer(text))
    return {span: _THIRD_PERSON[form] for span, form in forms if form in _THIRD_PERSON and allowed(span)}
