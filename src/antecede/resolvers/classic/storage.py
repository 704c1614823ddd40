"""A classic model's folder: a manifest, and its tables as compressed JSON."""

import gzip
import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from antecede.errors import InputError, ModelError
from antecede.network.files import FORMAT_VERSION, MANIFEST, read_manifest

TABLES = "tables.json.gz"

Model = TypeVar("Model")


def read_model(folder: Path, resolver: str, build: Callable[..., Model]) -> Model:
    """Call `build` with the folder's tables as keywords."""
    found = read_manifest(folder)["resolver"]
    if found != resolver:
        raise ModelError(f"{folder} holds a model for {found}, not for {resolver}")
    try:
        return build(**json.loads(gzip.decompress((folder / TABLES).read_bytes())))
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"{folder / TABLES} is missing or damaged: {error}") from None


def check_destination(folder: Path, resolver: str) -> None:
    """Only a model of the same resolver may be written over."""
    if (folder / MANIFEST).exists():
        if read_manifest(folder)["resolver"] != resolver:
            raise InputError("holds another resolver's model: choose a new folder", str(folder))
    elif folder.exists() and any(folder.iterdir()):
        raise InputError("is not empty and holds no model: choose a new folder", str(folder))


def write_model(folder: Path, resolver: str, tables: Mapping[str, Any], **facts: Any) -> None:
    check_destination(folder, resolver)
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {"format_version": FORMAT_VERSION, "resolver": resolver, **facts}
    packed = gzip.compress(json.dumps(tables, separators=(",", ":"), sort_keys=True).encode(), mtime=0)
    for name, content in ((MANIFEST, json.dumps(manifest, indent=2).encode() + b"\n"), (TABLES, packed)):
        partial = folder / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(folder / name)
