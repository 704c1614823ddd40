"""Encoder weights under our own names: read from a published checkpoint, adapted, and quantised."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from antecede.network.passage import Array

LINEAR_LAYERS = ("qkv", "mix", "expand", "reduce")
# x86 without VNNI adds pairs of uint8 x int8 products in 16 bits, and 2 x 255 x 64 is the most that fits.
_LARGEST_WEIGHT = 64
_PUBLISHED_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "reduce": "output.dense",
    "reduce_norm": "output.LayerNorm",
}


@dataclass(frozen=True, slots=True)
class EncoderShape:
    vocabulary: int
    positions: int
    width: int
    inner_width: int
    layers: int
    heads: int
    epsilon: float

    @classmethod
    def from_config(cls, config: Mapping[str, Any]) -> "EncoderShape":
        keys = (
            "hidden_size",
            "intermediate_size",
            "num_hidden_layers",
            "num_attention_heads",
            "layer_norm_eps",
        )
        return cls(config["vocab_size"], 512, *(config[key] for key in keys))


def from_published(tensors: Mapping[str, Array], shape: EncoderShape) -> dict[str, Array]:
    """Renames the tensors of a BERT or RoBERTa checkpoint."""
    source = {
        name.removeprefix("roberta.")
        .removeprefix("bert.")
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): array
        for name, array in tensors.items()
    }
    # RoBERTa's first two positions are unused, and we have only one segment type.
    positions = source["embeddings.position_embeddings.weight"][-shape.positions :]
    weights = {
        "subwords.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": positions + source["embeddings.token_type_embeddings.weight"][0],
    }
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for index in range(shape.layers):
            theirs = f"encoder.layer.{index}"
            projections = [
                source[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")
            ]
            weights[f"layers.{index}.qkv.{part}"] = np.concatenate(projections)
            for ours, name in _PUBLISHED_NAMES.items():
                weights[f"layers.{index}.{ours}.{part}"] = source[f"{theirs}.{name}.{part}"]
    return weights


def adapted(base: Mapping[str, Array], adapter: Mapping[str, Array]) -> dict[str, Array]:
    """Adds the adapter's low-rank changes to the base; its other tensors replace the base's."""
    weights = {**base, **{name: array.astype(np.float32) for name, array in adapter.items()}}
    for layer in [name.removesuffix(".up") for name in adapter if name.endswith(".up")]:
        change = weights.pop(f"{layer}.up") @ weights.pop(f"{layer}.down")
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
    return weights


def quantised(weights: Mapping[str, Array]) -> dict[str, Array]:
    """Int8 matrices, [inputs, outputs], each with a scale for every output.

    A layer's `smoothing` multiplies its inputs, and divides its weights to match, so that a few
    large channels don't use up the inputs' eight bits (Xiao et al., 2023).
    """
    result = dict(weights)
    result["subwords.weight"], scale = _rows_to_int8(weights["subwords.weight"], 127)
    result["subwords.scale"] = scale[:, None]
    for layer in _linear_layers(weights):
        matrix = weights[f"{layer}.weight"] / weights.get(f"{layer}.smoothing", np.float32(1))
        rows, result[f"{layer}.scale"] = _rows_to_int8(matrix, _LARGEST_WEIGHT)
        result[f"{layer}.weight"] = np.ascontiguousarray(rows.T)
    return result


def dequantised(weights: Mapping[str, Array]) -> dict[str, Array]:
    result = dict(weights)
    result["subwords.weight"] = weights["subwords.weight"] * result.pop("subwords.scale")
    for layer in _linear_layers(weights):
        matrix = (weights[f"{layer}.weight"] * result.pop(f"{layer}.scale")).T
        result[f"{layer}.weight"] = matrix * result.pop(f"{layer}.smoothing", np.float32(1))
    return result


def _linear_layers(weights: Mapping[str, Array]) -> list[str]:
    endings = tuple(f".{layer}.weight" for layer in LINEAR_LAYERS)
    return [name.removesuffix(".weight") for name in weights if name.endswith(endings)]


def _rows_to_int8(matrix: Array, largest: int) -> tuple[Array, Array]:
    scale = (np.maximum(np.abs(matrix).max(1), 1e-8) / largest).astype(np.float32)
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale
