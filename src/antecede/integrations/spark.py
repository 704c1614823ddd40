"""Coreference as a column of a Spark DataFrame."""

from collections.abc import Iterable
from typing import Any

from antecede.document import Document
from antecede.errors import InputError, MissingExtraError
from antecede.integrations.loading import shared_resolver
from antecede.resolvers.base import Resolver
from antecede.resolvers.hints import HintLike, as_hints

try:
    import pandas
    import pyarrow  # noqa: F401  (Spark would miss it only on an executor)
    from pyspark import TaskContext
    from pyspark.sql import DataFrame
    from pyspark.sql.pandas.functions import pandas_udf
    from pyspark.sql.types import BinaryType, StringType
except ModuleNotFoundError as error:
    raise MissingExtraError("spark") from error

_MENTION = "struct<start: int, end: int, text: string, kind: string>"
_ENTITY = f"struct<name: string, type: string, mentions: array<{_MENTION}>>"
SCHEMA = f"entities array<{_ENTITY}>, rewritten string, error string"


def with_coreference(
    frame: DataFrame,
    column: str = "text",
    output: str = "coref",
    *,
    entities: bool = True,
    rewrite: bool = False,
    resolver: str = "fast",
    min_confidence: float = 0.0,
    hints: Iterable[HintLike] = (),
) -> DataFrame:
    """Add a column of type `SCHEMA`. A row that can't be resolved has only its `error` set."""
    text = frame[column]
    if not isinstance(found := frame.select(text).schema[0].dataType, StringType | BinaryType):
        raise InputError(f"the column {column!r} holds {found.simpleString()}, not text")
    known = as_hints(hints)

    def resolve_batch(texts: pandas.Series) -> pandas.DataFrame:
        task = TaskContext.get()
        loaded = shared_resolver(resolver, task.cpus() if task else 1, min_confidence, known)
        rows = [_row(loaded, text, entities, rewrite) for text in texts]
        return pandas.DataFrame(rows, columns=["entities", "rewritten", "error"], dtype=object)

    # Spark copies a deterministic function into each filter on its result, which would resolve twice.
    resolve = pandas_udf(resolve_batch, SCHEMA).asNondeterministic()  # type: ignore[call-overload]
    # A Spark string may hold any bytes, and as an Arrow string one bad row would fail its whole batch.
    return frame.withColumn(output, resolve(text.cast("binary")))


def _row(resolver: Resolver, text: bytes | None, entities: bool, rewrite: bool) -> tuple[Any, Any, Any]:
    if text is None:
        return None, None, "the text is null"
    try:
        document = resolver.resolve(text.decode())
        return _entities(document) if entities else None, document.rewrite().text if rewrite else None, None
    except UnicodeDecodeError as error:
        return None, None, f"the text is not UTF-8, at byte {error.start}"
    except InputError as error:
        return None, None, str(error)


def _entities(document: Document) -> list[dict[str, Any]]:
    return [
        {
            "name": entity.name,
            "type": entity.type,
            "mentions": [
                {"start": mention.start, "end": mention.end, "text": mention.text, "kind": mention.kind}
                for mention in entity.mentions
            ],
        }
        for entity in document.entities
    ]
