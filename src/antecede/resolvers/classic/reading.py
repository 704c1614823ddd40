"""A document as the classic resolvers see it, and the resolver that they build on."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING

from antecede.document import Document, Link, Span
from antecede.english.speakers import find_speakers
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver
from antecede.resolvers.classic.genders import GenderLexicon
from antecede.resolvers.classic.phrases import Phrase, PhraseFinder, mention_of
from antecede.resolvers.classic.voices import Voices
from antecede.resolvers.classic.walk import hobbs_walk
from antecede.syntax.parse import Parse

if TYPE_CHECKING:
    from antecede.syntax.analysis import Analyser


class Reading:
    """The phrases of a document that has trees, in the order of their heads."""

    def __init__(
        self, document: Document, genders: GenderLexicon, *, base: bool = False, modifiers: bool = False
    ) -> None:
        self.document = document
        self.parse = Parse(document)
        finder = PhraseFinder(self.parse, genders)
        if document.mentions:
            self.phrases = finder.given(document.mentions)
        else:
            self.phrases = finder.noun_phrases(base=base)
            if modifiers:
                self.phrases += finder.modifying_names(self.phrases)
                self.phrases.sort(key=lambda phrase: phrase.head)
        self.headed_by = {phrase.head: phrase for phrase in self.phrases}

    @cached_property
    def voices(self) -> Voices:
        return Voices(self.parse, self.phrases, self.document.speakers or find_speakers(self.document.text))

    def hobbs_candidates(self, pronoun: Phrase) -> Iterator[tuple[Phrase, int]]:
        """Each phrase in the order of Hobbs's walk, with its step. "I" and "you" are passed over."""
        for node, step in hobbs_walk(self.parse, pronoun.head, reflexive=pronoun.reflexive):
            if (phrase := self.headed_by.get(node.head)) and phrase.person == pronoun.person:
                yield phrase, step

    def decisions(self, links: Iterable[Link], types: Mapping[Span, str] | None = None) -> Decisions:
        """Where phrases share a span, the first stands for all."""
        kept = [link for link in links if link.anaphor != link.antecedent]
        linked = {span for link in kept for span in (link.anaphor, link.antecedent)}
        phrases = {phrase.span: phrase for phrase in reversed(self.phrases) if phrase.span in linked}
        if types is None:
            people = (span for span, phrase in phrases.items() if phrase.form in ("he", "she", "i", "we"))
            types = dict.fromkeys(people, "person")
        mentions = [mention_of(self.parse, phrase) for phrase in phrases.values()]
        sentences = tuple(Span(tree.start, tree.end) for tree in self.document.trees)
        return Decisions(mentions, kept, types, self.document.sentences or sentences)


class ClassicResolver(Resolver):
    """Parses a document unless it comes with trees."""

    def decide(self, document: Document) -> Decisions:
        return self.decide_parsed(with_trees(document, self.threads))

    @abstractmethod
    def decide_parsed(self, document: Document) -> Decisions:
        """Link the mentions of a document that has trees."""


def with_trees(document: Document, threads: int | None) -> Document:
    if document.trees or not document.text.strip():
        return document
    return _analyser(threads).analyse(document)


@cache
def _analyser(threads: int | None) -> "Analyser":
    from antecede.syntax.analysis import Analyser

    return Analyser(threads)
