"""How far the encoder is through one document, for a caller that shows progress."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

_Result = TypeVar("_Result")
listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def reported(results: Iterable[_Result], total: int) -> Iterator[_Result]:
    tell = listener.get()
    for done, result in enumerate(results, 1):
        if tell:
            tell(done / total)
        yield result
