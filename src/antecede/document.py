"""The data model. Every offset counts code points in the untouched text, and every end is exclusive."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from antecede.rewriting import Rewrite

MAX_CHARACTERS = 10_000_000

MentionKind = Literal["pronoun", "name", "description", "other"]


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    tag: str | None = None  # Penn Treebank
    governor: int | None = None  # index in Document.tokens; None for a root or without a parse
    relation: str | None = None  # Universal Dependencies


@dataclass(frozen=True, slots=True)
class Turn:
    """A stretch of text that one speaker says."""

    start: int
    end: int
    speaker: str


@dataclass(frozen=True, slots=True)
class Tree:
    """A Penn constituent. A node without children is one word, and its label is the word's tag."""

    label: str
    start: int
    end: int
    children: tuple[Tree, ...] = ()


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    text: str = ""
    kind: MentionKind | None = None
    head: Span | None = None
    minimum: Span | None = None  # what a partial match must cover: MUC's MIN, GUM's minspan
    pieces: tuple[Span, ...] = ()  # of a discontinuous mention; start and end enclose them
    link_type: str | None = None  # a corpus's own label, such as GUM's "appos"
    optional: bool = False  # MUC's STATUS="OPT"

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class Entity:
    """The mentions of one thing, in the order of the text."""

    mentions: tuple[Mention, ...]
    name: str | None = None
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """An antecedent that a resolver weighed, with the factors or features behind its score."""

    span: Span | None  # None stands for "refers to nothing earlier"
    score: float
    factors: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Link:
    """One decision: that the anaphor refers to the same thing as the antecedent."""

    anaphor: Span
    antecedent: Span
    confidence: float
    rule: str = ""
    candidates: tuple[Candidate, ...] = ()


@dataclass(frozen=True, slots=True)
class Origin:
    """The part of a file that a document was read from, kept so that it can be written back in place."""

    format: str
    content: str
    text: str  # the text, tokens and entities as they were read
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...]
    named: bool = True  # False where the id was made from the file's name
    header: str = ""  # a declaration earlier in the file that the content relies on


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its entities and links. A layer that is empty is not known."""

    text: str
    id: str | int | None = None
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    tokens: tuple[Token, ...] = ()
    sentences: tuple[Span, ...] = ()
    speakers: tuple[Turn, ...] = ()
    trees: tuple[Tree, ...] = ()  # one for each sentence
    mentions: tuple[Mention, ...] = ()  # the caller's own, to be linked in place of detected ones
    extra: Mapping[str, Any] = field(default_factory=dict)  # a record's own keys, passed through
    origin: Origin | None = field(default=None, compare=False, repr=False)

    def _repr_html_(self) -> str:
        from antecede.display.html import render_frame

        return render_frame(self)

    def rewrite(self, **options: Any) -> Rewrite:
        """The text with names for its pronouns. The options are those of `antecede.rewriting.rewrite`."""
        from antecede.rewriting import rewrite

        return rewrite(self, **options)
