"""The rewriter and the chunker as LlamaIndex transformations."""

from collections.abc import Sequence
from typing import Any

from antecede import document as ours
from antecede.errors import MissingExtraError
from antecede.integrations.loading import shared_resolver
from antecede.resolvers.hints import Hint
from antecede.rewriting import CHUNK_SIZE, MIN_CONFIDENCE, Style, chunk, rewrite

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, TextNode, TransformComponent
    from llama_index.core.utils import get_tqdm_iterable
except ModuleNotFoundError as error:
    raise MissingExtraError("llamaindex") from error


class _Resolving(TransformComponent):
    """Holds settings only: a pipeline hashes them for its cache, and pickles them for its workers."""

    resolver: str = "fast"
    threads: int | None = None
    min_confidence: float = MIN_CONFIDENCE
    hints: tuple[Hint, ...] = ()

    def _resolve(self, node: BaseNode) -> ours.Document:
        return shared_resolver(self.resolver, self.threads, 0.0, self.hints).resolve(node.get_content())


class CoreferenceRewriter(_Resolving):
    """Copies of the nodes, with names in the place of pronouns. It goes before any splitter."""

    descriptions: bool = False
    first_only: bool = False
    style: Style = "replace"

    @classmethod
    def class_name(cls) -> str:
        return "CoreferenceRewriter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        options = self.model_dump(include={"descriptions", "first_only", "style", "min_confidence"})
        options.pop("class_name", None)
        copies = [node.model_copy(deep=True) for node in nodes]
        for node in copies:
            if (rewritten := rewrite(self._resolve(node), **options)).edits:
                node.set_content(rewritten.text)
                node.embedding = None
        return copies


class CoreferenceSplitter(_Resolving, NodeParser):
    """Nodes that stand alone, with their source offsets, and their entities' names as metadata."""

    chunk_size: int = CHUNK_SIZE  # characters

    @classmethod
    def class_name(cls) -> str:
        return "CoreferenceSplitter"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        parsed: list[BaseNode] = []
        for node in get_tqdm_iterable(nodes, show_progress, "Resolving and splitting"):
            pieces = chunk(self._resolve(node), self.chunk_size, min_confidence=self.min_confidence)
            children = build_nodes_from_splits([piece.text for piece in pieces], node, id_func=self.id_func)
            for child, piece in zip(children, pieces, strict=True):
                child.start_char_idx, child.end_char_idx = piece.start, piece.end
                child.metadata["entities"] = "; ".join(piece.entities)
            parsed += children
        return parsed

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class searches the source for each node's text, which misplaces a rewritten one.
        places = [
            (node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)
        ]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in places:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
