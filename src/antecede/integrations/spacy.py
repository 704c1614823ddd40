"""The spaCy component: `nlp.add_pipe("antecede")`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from antecede.document import Document
from antecede.errors import MissingExtraError

try:
    from spacy.language import Language
    from spacy.tokens import Doc, SpanGroup
except ModuleNotFoundError as error:
    raise MissingExtraError("spacy") from error

if TYPE_CHECKING:
    from antecede.resolvers.base import Resolver


class CoreferenceComponent:
    """Writes each entity to `doc.spans["PREFIX_N"]`, with its name and type in the group's `attrs`."""

    def __init__(self, resolver: "Resolver", prefix: str) -> None:
        self.resolver = resolver
        self.prefix = prefix

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self.resolver.resolve(doc.text))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        docs = iter(stream)
        while batch := list(islice(docs, batch_size)):
            yield from map(self._annotate, batch, self.resolver.resolve_many(doc.text for doc in batch))

    def _annotate(self, doc: Doc, result: Document) -> Doc:
        for key in list(doc.spans):
            if key.rpartition("_")[0] == self.prefix:
                del doc.spans[key]
        for number, entity in enumerate(result.entities, 1):
            key = f"{self.prefix}_{number}"
            spans = (doc.char_span(*mention.span, alignment_mode="expand") for mention in entity.mentions)
            attrs = {"name": entity.name, "type": entity.type}
            doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=[span for span in spans if span])
        return doc


@Language.factory(
    "antecede",
    assigns=["doc.spans"],
    default_config={
        "resolver": "fast",
        "threads": None,
        "min_confidence": 0.0,
        "hints": [],
        "prefix": "coref_clusters",
    },
)
def make_component(
    nlp: Language,
    name: str,
    resolver: str,
    threads: int | None,
    min_confidence: float,
    hints: list[dict[str, Any]],
    prefix: str,
) -> CoreferenceComponent:
    # spaCy imports this module for every pipeline, so the resolvers wait until one is asked for.
    from antecede.resolvers import load

    return CoreferenceComponent(
        load(resolver, threads=threads, min_confidence=min_confidence, hints=hints), prefix
    )
