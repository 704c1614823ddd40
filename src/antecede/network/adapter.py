"""Models that ship only a change to a published encoder. The two are merged once, and cached."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path
from safetensors.numpy import load_file, save_file

from antecede.errors import ModelError
from antecede.network.hub import WEIGHTS, fetch
from antecede.network.weights import EncoderShape, adapted, from_published, quantised

ADAPTER_WEIGHTS = "adapter.safetensors"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def merged_weights(folder: Path, manifest: Mapping[str, Any]) -> Path:
    cache = Path(os.environ.get("ANTECEDE_CACHE") or user_cache_path("antecede"))
    base = manifest["base"]
    merged = cache / f"{base['sha256'][:16]}-{checksum(folder / ADAPTER_WEIGHTS)[:16]}.safetensors"
    if not merged.exists():
        published = from_published(load_file(_checked_base(base)), EncoderShape(**manifest["encoder"]))
        weights = quantised(adapted(published, load_file(folder / ADAPTER_WEIGHTS)))
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=cache) as staging:
                save_file(weights, Path(staging, WEIGHTS))
                Path(staging, WEIGHTS).replace(merged)
        except Exception as error:  # safetensors has its own error for a full disk
            raise ModelError(
                f"can't write to {cache} ({error}): set ANTECEDE_CACHE to another folder"
            ) from error
    return merged


def _checked_base(base: Mapping[str, str]) -> Path:
    url = f"https://huggingface.co/{base['name']}/resolve/{base['revision']}/{WEIGHTS}"
    advice = f"download {url} into a folder, and set ANTECEDE_BASE to that folder"
    named = os.environ.get("ANTECEDE_BASE")
    try:
        path = Path(named, WEIGHTS) if named else fetch(base["name"], base["revision"], WEIGHTS)
    except ModelError as error:
        raise ModelError(f"this model needs {base['name']}, which can't be fetched: {advice}") from error
    if not path.is_file():
        raise ModelError(f"{path} is missing: {advice}")
    if checksum(path) != base["sha256"]:
        raise ModelError(f"{path} is incomplete or is not {base['name']} (its checksum differs): {advice}")
    return path
