"""English coreference resolution: who and what each "he", "it" and "the company" refers to."""

from collections.abc import Iterable
from copy import copy
from functools import cache

from antecede.document import Candidate, Document, Entity, Link, Mention, Span, Token, Tree, Turn
from antecede.errors import AntecedeError, InputError, ModelError
from antecede.resolvers import load
from antecede.resolvers.base import Resolver
from antecede.resolvers.hints import Hint, HintedResolver, HintLike

__version__ = "0.1.0"
__all__ = [
    "AntecedeError",
    "Candidate",
    "Document",
    "Entity",
    "Hint",
    "InputError",
    "Link",
    "Mention",
    "ModelError",
    "Resolver",
    "Span",
    "Token",
    "Tree",
    "Turn",
    "load",
    "resolve",
]

_default_resolver = cache(load)


def resolve(text: str | Document, *, min_confidence: float = 0.0, hints: Iterable[HintLike] = ()) -> Document:
    """Resolves one text with `fast`, which is loaded on the first call."""
    resolver = copy(_default_resolver())
    resolver.min_confidence = min_confidence
    hints = list(hints)
    return (HintedResolver(resolver, hints) if hints else resolver).resolve(text)
