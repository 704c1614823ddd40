"""The resolvers, behind one interface. Each is imported only when it is asked for."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from antecede.errors import ModelError
from antecede.network.files import SHIPPED, read_manifest
from antecede.resolvers.base import Resolver
from antecede.resolvers.hints import HintedResolver, HintLike

NAMES = ("fast", "accurate", "morton", "ge", "hobbs")
_TRAINED = {"neural": "NeuralResolver", "ge": "GeResolver", "morton": "MortonResolver"}


def load(
    name: str | os.PathLike[str] = "fast", *, hints: Iterable[HintLike] = (), **options: Any
) -> Resolver:
    """A shipped resolver by its name, or the one in a model folder.

    Every resolver takes `threads` (default: all cores) and `min_confidence`.
    """
    resolver: Resolver
    if name == "hobbs":
        resolver = import_module("antecede.resolvers.hobbs").HobbsResolver(**options)
    else:
        folder = model_folder(name)
        kind = read_manifest(folder)["resolver"]
        if not isinstance(kind, str) or kind not in _TRAINED:
            raise ModelError(f"{folder} holds a kind of model that this version doesn't know: {kind}")
        resolver = getattr(import_module(f"antecede.resolvers.{kind}"), _TRAINED[kind])(folder, **options)
    hints = list(hints)
    return HintedResolver(resolver, hints) if hints else resolver


def model_folder(name: str | os.PathLike[str]) -> Path:
    if name in NAMES:
        return SHIPPED / name
    if not Path(name).is_dir():
        raise ModelError(
            f"no resolver called {os.fspath(name)!r}: choose {', '.join(NAMES)} or a model's folder"
        )
    return Path(name).absolute()
