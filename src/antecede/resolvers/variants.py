"""The classic resolvers by name, with a variant after a colon: "morton:published", "ge:distance,count"."""

from pathlib import Path
from typing import Any

from antecede.errors import InputError
from antecede.resolvers.base import Resolver

CLASSIC = ("hobbs", "ge", "morton")

_VARIANTS: dict[str, dict[str, dict[str, bool]]] = {
    "hobbs": {"naive": {"agreement": False}},
    "morton": {"published": {"published": True}, "unmerged": {"published": True, "merging": False}},
}


def split_variant(name: str) -> tuple[str, str]:
    """A colon in the path of a folder is left alone."""
    stem, _, variant = name.rpartition(":")
    return (stem, variant) if stem in CLASSIC or (stem and Path(stem, "model.json").is_file()) else (name, "")


def load_classic(resolver: str, folder: Path, variant: str = "", **options: Any) -> Resolver:
    if resolver == "ge":
        from antecede.resolvers.ge.model import FACTORS, PUBLISHED
        from antecede.resolvers.ge.resolver import GeResolver

        named = {"": None, "published": PUBLISHED, "all": FACTORS}
        return GeResolver(folder, **{"factors": named.get(variant, variant.split(",")), **options})
    variants = _VARIANTS.get(resolver, {})
    if variant and variant not in variants:
        raise InputError(f"{resolver} has no variant {variant!r}: it has {', '.join(variants) or 'none'}")
    options = variants.get(variant, {}) | options
    if resolver == "hobbs":
        from antecede.resolvers.hobbs import HobbsResolver

        return HobbsResolver(folder, **options)
    from antecede.resolvers.morton.resolver import MortonResolver

    return MortonResolver(folder, **options)
