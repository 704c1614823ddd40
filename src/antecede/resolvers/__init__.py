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
from antecede.resolvers.variants import CLASSIC, load_classic, split_variant

NAMES = ("fast", "accurate", "morton", "ge", "hobbs")


def load(
    name: str | os.PathLike[str] = "fast", *, hints: Iterable[HintLike] = (), **options: Any
) -> Resolver:
    """A shipped resolver by its name, or the one in a model folder.

    Every resolver takes `threads` (default: all cores) and `min_confidence`. The name of a classic one may
    end in a variant, as in "morton:published".
    """
    resolver: Resolver
    name, variant = split_variant(os.fspath(name))
    folder = model_folder(name)
    kind = read_manifest(folder)["resolver"]
    if kind in CLASSIC:
        resolver = load_classic(kind, folder, variant, **options)
    elif kind == "neural" and not variant:
        resolver = import_module("antecede.resolvers.neural").NeuralResolver(folder, **options)
    else:
        unknown = f"{kind}:{variant}" if variant else kind
        raise ModelError(f"{folder} holds a kind of model that this version doesn't know: {unknown}")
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
