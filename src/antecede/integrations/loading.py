"""One loaded resolver for each process, however often a pipeline's parts are copied or unpickled."""

from functools import lru_cache

from antecede.resolvers import load
from antecede.resolvers.base import Resolver
from antecede.resolvers.hints import Hint


@lru_cache(maxsize=4)
def shared_resolver(
    name: str, threads: int | None, min_confidence: float, hints: tuple[Hint, ...]
) -> Resolver:
    return load(name, threads=threads, min_confidence=min_confidence, hints=hints)
