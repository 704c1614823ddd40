"""The encoder as an ONNX graph of fused int8 operators. Its weights stay in a file of their own."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from antecede.network.passage import Array
from antecede.network.weights import EncoderShape

OPSET = 17
_RUNTIME = "com.microsoft"
_INDICES = {"zero": [0], "one": [1], "minus_one": [-1], "ends": [0, -1]}


def encoder_graph(shape: EncoderShape, weights: Mapping[str, Array], shape_layer: int) -> onnx.ModelProto:
    """`weights` are quantised; only their names, types and shapes are used."""
    nodes: list[onnx.NodeProto] = []

    def node(operator: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(operator, inputs, [f"value{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def linear(rows: str, name: str) -> str:
        if f"{name}.smoothing" in weights:
            rows = node("Mul", rows, f"{name}.smoothing")
        return node(
            "DynamicQuantizeMatMul",
            rows,
            f"{name}.weight",
            f"{name}.scale",
            "",
            f"{name}.bias",
            domain=_RUNTIME,
        )

    def feed_forward(rows: str, layer: str) -> str:
        return linear(node("Gelu", linear(rows, f"{layer}.expand"), domain=_RUNTIME), f"{layer}.reduce")

    def add_and_normalise(one: str, other: str, name: str) -> str:
        parameters = (f"{name}.weight", f"{name}.bias")
        return node("LayerNormalization", node("Add", one, other), *parameters, epsilon=shape.epsilon)

    embedded = node("Cast", node("Gather", "subwords.weight", "subwords"), to=TensorProto.FLOAT)
    embedded = node("Mul", embedded, node("Gather", "subwords.scale", "subwords"))
    positions = node("Slice", "positions.weight", "zero", node("Shape", "shapes"))
    states = add_and_normalise(embedded, node("Unsqueeze", positions, "zero"), "norm")
    for index in range(shape.layers):
        layer = f"layers.{index}"
        if index == shape_layer:
            states = node("Add", states, node("Gather", "shapes.weight", "shapes"))
        parts = [f"{layer}.{part}" for part in ("query", "key", "value")]
        nodes.append(helper.make_node("Split", [linear(states, f"{layer}.qkv")], parts, axis=2))
        heads = shape.heads * len(weights[f"{layer}.mix.weight"]) // shape.width  # fewer if it is pruned
        attended = node("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=heads)
        if index == shape.layers - 1:  # from here on only each word's first subword matters
            attended, states = (node("Gather", each, "words", axis=1) for each in (attended, states))
        states = add_and_normalise(linear(attended, f"{layer}.mix"), states, f"{layer}.mix_norm")
        if index == shape.layers - 1 or f"{layer}.expand.smoothing" in weights:
            change = feed_forward(states, layer)
        else:
            # [CLS] and [SEP] have values ten times the others', and would take three of their eight bits.
            ends = feed_forward(node("Gather", states, "ends", axis=1), layer)
            middle = feed_forward(node("Slice", states, "one", "minus_one", "one"), layer)
            opening, closing = (node("Gather", ends, at, axis=1) for at in ("zero", "one"))
            change = node("Concat", opening, middle, closing, axis=1)
        states = add_and_normalise(change, states, f"{layer}.reduce_norm")
    output = node("Squeeze", states, "zero")

    inputs: dict[str, list[str | int]] = {
        "subwords": [1, "subwords"],
        "shapes": ["subwords"],
        "words": ["words"],
    }
    graph = helper.make_graph(
        nodes,
        "encoder",
        [helper.make_tensor_value_info(name, TensorProto.INT64, size) for name, size in inputs.items()],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["words", shape.width])],
        [
            *(numpy_helper.from_array(np.array(values), name) for name, values in _INDICES.items()),
            *(_placeholder(*each) for each in weights.items()),
        ],
    )
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(_RUNTIME, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8)


def _placeholder(name: str, array: Array) -> TensorProto:
    data_type = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, dims=array.shape, data_type=data_type, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="encoder.onnx")  # never read: the weights are passed in
    return tensor
