"""Published encoders, from Hugging Face or from a folder."""

import json
from pathlib import Path

from safetensors.numpy import load_file

from antecede.errors import ModelError
from antecede.network.passage import Array
from antecede.network.weights import EncoderShape, from_published

WEIGHTS = "model.safetensors"


def fetch(base: str, revision: str, name: str) -> Path:
    """One file of the model. The hub's client puts a download in place only when it is whole."""
    if Path(base).is_dir():
        return Path(base) / name
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(base, name, revision=revision))
    except Exception as error:  # the client's errors differ by version and by HTTP library
        raise ModelError(f"can't download https://huggingface.co/{base}/resolve/{revision}/{name}") from error


def published_encoder(base: str, revision: str) -> tuple[EncoderShape, dict[str, Array]]:
    shape = EncoderShape.from_config(json.loads(fetch(base, revision, "config.json").read_bytes()))
    return shape, from_published(load_file(fetch(base, revision, WEIGHTS)), shape)
