"""Writing a trained network as a model folder, and reading one back to train it further."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor, nn

from antecede.errors import ModelError
from antecede.network.adapter import ADAPTER_WEIGHTS, checksum
from antecede.network.attributes import Column
from antecede.network.files import FORMAT_VERSION, read_manifest, write_manifest
from antecede.network.hub import WEIGHTS, fetch, published_encoder
from antecede.network.lexicon import Lexicon
from antecede.network.passage import Array
from antecede.network.runtime import ENCODER_WEIGHTS
from antecede.network.weights import EncoderShape, adapted, dequantised, quantised
from antecede.network.windows import cut_windows
from antecede.training.config import Recipe
from antecede.training.encoder import Encoder
from antecede.training.encoder_graph import OPSET, encoder_graph
from antecede.training.example import Example
from antecede.training.model import Model


def export(
    model: Model, recipe: Recipe, samples: Sequence[Example], folder: Path, notes: Mapping[str, Any]
) -> None:
    """`samples` are text for measuring the range of each layer's inputs; `notes` go into the manifest."""
    model.cpu().float().eval()
    encoder = model.encoder
    manifest: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "resolver": "neural",
        "encoder": asdict(encoder.shape),
        "window": recipe.window,
        "screening": recipe.screening,
        "width": model.finder.project.out_features,
        "pair_width": model.linker.pair.out_features,
    }
    folder.mkdir(parents=True, exist_ok=True)
    smoothing = _smoothing(model, recipe, samples)
    if recipe.rank:
        learnt = {
            name: p.detach().half().numpy() for name, p in encoder.named_parameters() if p.requires_grad
        }
        save_file(learnt | smoothing, folder / ADAPTER_WEIGHTS)
        weights = quantised(adapted(published_encoder(recipe.base, recipe.revision)[1], learnt | smoothing))
        sha256 = checksum(fetch(recipe.base, recipe.revision, WEIGHTS))
        manifest["base"] = {"name": recipe.base, "revision": recipe.revision, "sha256": sha256}
    else:
        weights = quantised(
            {name: tensor.numpy() for name, tensor in encoder.state_dict().items()} | smoothing
        )
        save_file(weights, folder / ENCODER_WEIGHTS)
    onnx.save(encoder_graph(encoder.shape, weights, encoder.shape_layer), folder / "encoder.onnx")
    model.lexicon.write(folder)

    states, numbers = torch.zeros(5, encoder.shape.width), torch.arange(5)
    _export_head(
        model.finder, folder / "finder.onnx", 7, states=states, sentence=numbers, threshold=-torch.ones(5)
    )
    _export_head(
        model.linker,
        folder / "linker.onnx",
        2,
        vectors=torch.zeros(5, manifest["width"]),
        attributes=torch.zeros(5, len(Column), dtype=torch.int64),
        anaphors=numbers[1:],
        candidates=torch.tensor(3),
    )
    if model.parser is not None:
        _export_head(
            model.parser, folder / "parser.onnx", 2, states=states, firsts=numbers, lasts=numbers + 0
        )
    write_manifest(folder, manifest | dict(notes))


def _export_head(head: nn.Module, path: Path, outputs: int, **inputs: Tensor) -> None:
    output_names = [f"output{number}" for number in range(outputs)]
    sized = [name for name, tensor in inputs.items() if tensor.dim()]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about tracing; a test compares the graphs with the modules
        torch.onnx.export(
            head,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=output_names,
            dynamic_axes={name: {0: f"{name}_rows"} for name in (*sized, *output_names)},
            opset_version=OPSET,
            do_constant_folding=False,  # keeps the parameters' names, for read_model
            dynamo=False,
        )


def _smoothing(model: Model, recipe: Recipe, samples: Sequence[Example]) -> dict[str, Array]:
    """For each smoothed layer, factors that share each channel's range between its inputs and its weights."""
    largest: dict[nn.Module, Tensor] = {}

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen = inputs[0].abs().amax(0)
        largest[layer] = seen.maximum(largest.get(layer, seen))

    layers = {
        name: layer for name, layer in model.encoder.named_modules() if name.endswith(tuple(recipe.smoothed))
    }
    hooks = [layer.register_forward_pre_hook(watch) for layer in layers.values()]
    with torch.no_grad():
        for sample in samples if layers else ():
            forms = model.lexicon.forms(sample.passage.words)
            model.encoder([next(cut_windows(sample.passage, forms, model.lexicon, recipe.window))])
        factors = {
            f"{name}.smoothing": (layer.weight.abs().amax(0) / largest[layer].clamp(min=0.1)).sqrt().numpy()
            for name, layer in layers.items()
        }
    for hook in hooks:
        hook.remove()
    return factors


def read_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    if manifest["resolver"] != "neural" or "base" in manifest:
        raise ModelError(f"{folder} can't be trained further: start from `fast` or a model made from it")
    encoder = Encoder(EncoderShape(**manifest["encoder"]))
    encoder.load_arrays(dequantised(load_file(folder / ENCODER_WEIGHTS)))
    model = Model(encoder, Lexicon.read(folder), manifest["width"], manifest["pair_width"], None)
    for name, head in (("finder", model.finder), ("linker", model.linker)):
        stored = {each.name: each for each in onnx.load(folder / f"{name}.onnx").graph.initializer}
        arrays = {key: np.array(onnx.numpy_helper.to_array(stored[key])) for key in head.state_dict()}
        head.load_state_dict({key: torch.from_numpy(array) for key, array in arrays.items()})
    return model
