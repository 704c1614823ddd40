"""What every resolver shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace

from antecede.document import MAX_CHARACTERS, Document
from antecede.errors import InputError
from antecede.resolvers.assembly import Decisions, assemble


class Resolver(ABC):
    """Finds the entities of a text. A subclass decides the links; entities and names are built here."""

    def __init__(self, *, threads: int | None = None, min_confidence: float = 0.0) -> None:
        self.threads = threads
        self.min_confidence = min_confidence

    @abstractmethod
    def decide(self, document: Document) -> Decisions:
        """Link the mentions of a document that has no entities."""

    def resolve(self, text: str | Document) -> Document:
        document = Document(text) if isinstance(text, str) else replace(text, entities=(), links=())
        if len(document.text) > MAX_CHARACTERS:
            raise InputError(f"a document may have at most {MAX_CHARACTERS:,} characters")
        return assemble(document, self.decide(document), self.min_confidence)

    def resolve_many(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        return map(self.resolve, texts)
