"""Model folders."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from antecede.errors import ModelError

FORMAT_VERSION = 1
MANIFEST = "model.json"
SHIPPED = Path(__file__).parent.parent / "models"


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        newer = manifest["format_version"] > FORMAT_VERSION
        str(manifest["resolver"])
    except FileNotFoundError:
        raise ModelError(f"{folder} is not a model folder: it has no {MANIFEST}") from None
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ModelError(f"{path} is damaged: {error}") from None
    if newer:
        raise ModelError(f"{folder} was made by a newer version of antecede: upgrade to use it")
    return manifest


def write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
