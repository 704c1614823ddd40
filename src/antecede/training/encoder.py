"""A BERT-shaped encoder over windows packed end to end, with next to no padding."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.network.passage import Array
from antecede.network.weights import EncoderShape
from antecede.network.windows import SHAPES, Window

_ROW_MULTIPLE, _BATCH_MULTIPLE = 16, 64  # oneDNN compiles a kernel for each new matrix size


class Adapted(nn.Module):
    """A frozen linear layer plus a low-rank change (LoRA; Hu et al., 2021)."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(outputs, inputs), requires_grad=False)
        self.bias = nn.Parameter(torch.empty(outputs), requires_grad=False)
        self.down = nn.Parameter(torch.randn(rank, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, rows: Tensor) -> Tensor:
        frozen = functional.linear(rows, self.weight, self.bias)
        return torch.addmm(frozen, functional.linear(rows, self.down), self.up.T)


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape, rank: int) -> None:
        super().__init__()

        def linear(inputs: int, outputs: int) -> Adapted | nn.Linear:
            return Adapted(inputs, outputs, rank) if rank else nn.Linear(inputs, outputs)

        self.head_width = shape.width // shape.heads
        self.qkv = linear(shape.width, 3 * shape.width)
        self.mix = linear(shape.width, shape.width)
        self.mix_norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.expand = linear(shape.width, shape.inner_width)
        self.reduce = linear(shape.inner_width, shape.width)
        self.reduce_norm = nn.LayerNorm(shape.width, shape.epsilon)

    def forward(self, states: Tensor, masks: Sequence[Tensor], dropout: float) -> Tensor:
        attended = []
        # Spelt out, because the fused attention's backward pass is three times slower on a CPU.
        for window, mask in zip(
            torch.split(self.qkv(states), [len(mask) for mask in masks]), masks, strict=True
        ):
            by_head = window.view(len(window), 3, -1, self.head_width)
            query, key, value = by_head.permute(1, 2, 0, 3).contiguous()
            scores = torch.baddbmm(mask, query, key.mT, alpha=query.shape[2] ** -0.5)  # [heads, rows, rows]
            attended.append((scores.softmax(2) @ value).transpose(0, 1).flatten(1))
        states = self.mix_norm(states + drop(self.mix(torch.cat(attended)), dropout))
        inner = functional.gelu(self.expand(states))
        output: Tensor = self.reduce_norm(states + drop(self.reduce(inner), dropout))
        return output


def drop(values: Tensor, rate: float) -> Tensor:
    """Dropout with a mask from numpy, which draws it several times faster than torch does on a CPU."""
    if not rate or values.is_cuda:
        return functional.dropout(values, rate)
    seed = int(torch.randint(2**62, ()))
    draws = np.random.default_rng(seed).integers(256, size=values.shape, dtype=np.uint8)
    cutoff = round(rate * 256)
    return values * (torch.from_numpy(draws >= cutoff).to(values.dtype) * (256 / (256 - cutoff)))


def load_parameters(module: nn.Module, tensors: Mapping[str, Tensor]) -> None:
    """Unlike load_state_dict, this takes each tensor's size too, which pruning may have changed."""
    for name, old in list(module.named_parameters()):
        if name in tensors:
            owner, _, attribute = name.rpartition(".")
            new = nn.Parameter(tensors[name].to(old, copy=True).contiguous(), old.requires_grad)
            setattr(module.get_submodule(owner), attribute, new)


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape, rank: int = 0, frozen_layers: int = 0) -> None:
        super().__init__()
        self.shape = shape
        self.dropout = 0.0
        self.subwords = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width).requires_grad_(False)
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, shape.width), freeze=False)  # type: ignore[no-untyped-call]
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.layers = nn.ModuleList(
            Layer(shape, rank if index >= frozen_layers else 0) for index in range(shape.layers)
        )
        for frozen in (self.norm, *self.layers[:frozen_layers]):
            frozen.requires_grad_(False)
        # Shapes enter at the first layer that learns, so that no gradient has to go below it.
        self.shape_layer = frozen_layers

    def load_arrays(self, weights: Mapping[str, Array]) -> None:
        load_parameters(self, {name: torch.tensor(array) for name, array in weights.items()})

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """[words of all the windows, width]"""
        rows = [ceil(len(window.subwords) / _ROW_MULTIPLE) * _ROW_MULTIPLE for window in windows]
        rows[rows.index(min(rows))] += -sum(rows) % _BATCH_MULTIPLE

        def packed(arrays: Iterable[Array], filler: float = 0) -> Tensor:
            padded = (
                np.pad(array, (0, size - len(array)), constant_values=filler)
                for array, size in zip(arrays, rows, strict=True)
            )
            return torch.from_numpy(np.concatenate(list(padded))).to(self.shapes.weight.device)

        mask = packed((np.zeros(len(window.subwords), np.float32) for window in windows), -1e4)
        masks = torch.split(mask, rows)
        positions = self.positions(packed(np.arange(len(window.subwords)) for window in windows))
        states = self.norm(self.subwords(packed(window.subwords for window in windows)) + positions)
        for index, layer in enumerate(self.layers):
            if index == self.shape_layer:
                states = states + self.shapes(packed(window.shapes for window in windows))
            learning = self.training and index >= self.shape_layer
            states = layer(states, masks, self.dropout if learning else 0.0)
        words: Tensor = states[packed(window.shapes > 0 for window in windows)]
        return words
