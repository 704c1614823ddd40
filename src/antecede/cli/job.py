"""What happens to each record, in this process or in a worker: parse it, resolve it, take the last step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from antecede.cli.messages import show_warnings_as_lines
from antecede.errors import AntecedeError, InputError

if TYPE_CHECKING:
    from antecede.document import Document
    from antecede.formats.chunks import Chunk
    from antecede.resolvers.base import Resolver
    from antecede.resolvers.hints import Hint

Result = TypeVar("Result")


class Record(NamedTuple):
    source: int  # which input
    chunk: Chunk | InputError | None  # None for an input that holds no document


@dataclass(frozen=True, slots=True)
class Done(Generic[Result]):
    result: Result


@dataclass(frozen=True, slots=True)
class DocumentJob(Generic[Result]):
    step: Callable[[Document], Result]
    resolver: str | None
    min_confidence: float
    hints: tuple[Hint, ...]

    def prepare(self) -> None:
        # Any other resolver may first have to be fetched and built.
        if self.resolver != "fast":
            self._load(1)

    def start(self, threads: int) -> Callable[[Sequence[Record]], list[Any]]:
        show_warnings_as_lines()
        return partial(self._work, self._load(threads))

    def _load(self, threads: int) -> Resolver | None:
        if self.resolver is None:
            return None
        from antecede.resolvers import load

        return load(self.resolver, threads=threads, min_confidence=self.min_confidence, hints=self.hints)

    def _work(self, resolver: Resolver | None, records: Sequence[Record]) -> list[Any]:
        return [self._outcome(resolver, record.chunk) for record in records]

    def _outcome(
        self, resolver: Resolver | None, chunk: Chunk | InputError | None
    ) -> Done[Result] | InputError | None:
        from antecede.formats import parse_chunk

        if chunk is None or isinstance(chunk, InputError):
            return chunk
        try:
            document = parse_chunk(chunk)
            return Done(self.step(resolver.resolve(document) if resolver else document))
        except InputError as error:
            return error if error.source else chunk.error(error.cause)
        except (AntecedeError, MemoryError, OSError):
            raise
        except Exception as fault:  # one record must not cost a corpus its run
            return chunk.error(f"antecede failed on this document, which is a bug: {fault!r:.200}")
