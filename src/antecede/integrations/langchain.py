"""The rewriter and the chunker as LangChain document transformers."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from antecede.errors import MissingExtraError
from antecede.resolvers import load
from antecede.resolvers.hints import HintLike
from antecede.rewriting import CHUNK_SIZE, MIN_CONFIDENCE, Style, chunk, rewrite

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ModuleNotFoundError as error:
    raise MissingExtraError("langchain") from error


class CoreferenceRewriter(BaseDocumentTransformer):
    """Copies of the documents, with names in the place of pronouns."""

    def __init__(
        self,
        *,
        descriptions: bool = False,
        first_only: bool = False,
        style: Style = "replace",
        min_confidence: float = MIN_CONFIDENCE,
        resolver: str = "fast",
        threads: int | None = None,
        hints: Iterable[HintLike] = (),
    ) -> None:
        self._resolver = load(resolver, threads=threads, hints=hints)
        self._rewrite = partial(
            rewrite,
            descriptions=descriptions,
            first_only=first_only,
            style=style,
            min_confidence=min_confidence,
        )

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        results = self._resolver.resolve_many(document.page_content for document in documents)
        return [
            document.model_copy(update={"page_content": self._rewrite(result).text}, deep=True)
            for document, result in zip(documents, results, strict=True)
        ]


class CoreferenceSplitter(BaseDocumentTransformer):
    """Chunks that stand alone, with `start_index`, `end_index` and `entities` in their metadata.

    The names are one string, since many vector stores take no lists.
    """

    def __init__(
        self,
        chunk_size: int = CHUNK_SIZE,
        *,
        min_confidence: float = MIN_CONFIDENCE,
        resolver: str = "fast",
        threads: int | None = None,
        hints: Iterable[HintLike] = (),
    ) -> None:
        self._resolver = load(resolver, threads=threads, hints=hints)
        self._chunk = partial(chunk, size=chunk_size, min_confidence=min_confidence)

    def split_text(self, text: str) -> list[str]:
        return [piece.text for piece in self._chunk(self._resolver.resolve(text))]

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        return [
            Document(
                piece.text,
                metadata=deepcopy(document.metadata)
                | {"start_index": piece.start, "end_index": piece.end, "entities": "; ".join(piece.entities)},
            )
            for document in documents
            for piece in self._chunk(self._resolver.resolve(document.page_content))
        ]

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        return self.split_documents(documents)
