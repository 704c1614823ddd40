"""Removes the attention heads and feed-forward units that the loss depends on least (Michel et al., 2019)."""

from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import Parameter

from antecede.training.encoder import Encoder, Layer

_UNIT_GROUP = 32  # units go in groups of this many, since the int8 kernels work on whole blocks


def prune(encoder: Encoder, gradients: Iterable[Mapping[str, Tensor | None]], keep: float) -> None:
    """Keeps a share of the present heads, and the same share of the units. The layers compete for both."""
    layers = [layer for layer in encoder.layers if isinstance(layer, Layer)]
    heads = [torch.zeros(1, device=layer.mix.weight.device) for layer in layers]
    units = list(heads)
    for batch in gradients:
        for index, layer in enumerate(layers):
            by_column = _effect(layer.mix.weight, batch[f"encoder.layers.{index}.mix.weight"])
            heads[index] = heads[index] + by_column.view(-1, layer.head_width).sum(1).abs()
            by_unit = _effect(layer.reduce.weight, batch[f"encoder.layers.{index}.reduce.weight"])
            units[index] = units[index] + by_unit.abs()
    for layer, *kept in zip(layers, _best(heads, keep, 1), _best(units, keep, _UNIT_GROUP), strict=True):
        _narrow(layer, *kept)


def _effect(weight: Tensor, gradient: Tensor | None) -> Tensor:
    """To first order, how the loss would change without each input of a linear layer."""
    assert gradient is not None
    return (weight.detach() * gradient).sum(0)


def _best(scores: Sequence[Tensor], keep: float, group: int) -> list[Tensor]:
    """The indices that each layer keeps: whole groups, and at least one."""
    everything = torch.cat([each / each.norm() for each in scores])
    least = everything.quantile(1 - keep)
    counts = (max(1, round(int((each / each.norm() >= least).sum()) / group)) * group for each in scores)
    return [
        each.argsort(descending=True)[:count].sort().values
        for each, count in zip(scores, counts, strict=True)
    ]


def _narrow(layer: Layer, heads: Tensor, units: Tensor) -> None:
    columns = torch.arange(layer.mix.weight.shape[1], device=heads.device).view(-1, layer.head_width)
    rows = torch.cat([columns[heads].flatten() + part * columns.numel() for part in range(3)])
    for linear, kept in ((layer.qkv, rows), (layer.expand, units)):
        linear.weight, linear.bias = (Parameter(each.detach()[kept]) for each in (linear.weight, linear.bias))
    for linear, kept in ((layer.mix, columns[heads].flatten()), (layer.reduce, units)):
        linear.weight = Parameter(linear.weight.detach()[:, kept])
