"""Builds DINOv2-small's ONNX graph, with 8-bit weights, from its published tensors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import PATCH_LAYERS, PATCH_SIDE, POSITION_GRID, WIDTH

_LAYERS = 12
_ATTENTION_HEADS = 6
_NORM_EPSILON = 1e-6
_RUNTIME_DOMAIN = "com.microsoft"
# Seven bits: x86 processors without VNNI overflow on eight, and would give other features.
_WEIGHT_RANGE = 63


def build_graph(weights: Mapping[str, Floats]) -> bytes:
    """The graph takes a grid of flattened patches, of any shape, and gives one token for each.

    The class token, which sums up the whole picture, comes first.
    """
    graph = _Graph(weights)
    hidden = graph.embed("grid")
    tapped = []
    for layer in range(_LAYERS):
        hidden = graph.attend(hidden, f"encoder.layer.{layer}")
        hidden = graph.feed_forward(hidden, f"encoder.layer.{layer}")
        if layer + 1 in PATCH_LAYERS:
            tapped.append(graph.normalize(hidden, "layernorm"))
    return graph.serialize(tokens=graph.add("Concat", *tapped, axis=2))


class _Graph:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._store(each) for each in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embed(self, grid: str) -> str:
        kernel, bias = self._read("embeddings.patch_embeddings.projection")
        patches = self.add("Add", self.add("MatMul", grid, kernel.reshape(WIDTH, -1).T), bias)
        positions = self._weights["embeddings.position_embeddings"]
        learnt = positions[:, 1:].reshape(1, POSITION_GRID, POSITION_GRID, WIDTH)
        patches = self.add("Add", patches, self._stretch(learnt, like=patches))
        class_token = self._weights["embeddings.cls_token"] + positions[:, :1]
        row = self.add("Reshape", patches, np.array([1, -1, WIDTH]))
        return self.add("Concat", class_token, row, axis=1)

    def attend(self, hidden: str, layer: str) -> str:
        normal = self.normalize(hidden, f"{layer}.norm1")
        projections = [
            self._project(normal, f"{layer}.attention.attention.{part}")
            for part in ("query", "key", "value")
        ]
        mixed = self.add(
            "MultiHeadAttention", *projections, num_heads=_ATTENTION_HEADS, domain=_RUNTIME_DOMAIN
        )
        gain = self._weights[f"{layer}.layer_scale1.lambda1"]
        return self.add(
            "Add", hidden, self._project(mixed, f"{layer}.attention.output.dense", gain)
        )

    def feed_forward(self, hidden: str, layer: str) -> str:
        wide = self._project(self.normalize(hidden, f"{layer}.norm2"), f"{layer}.mlp.fc1")
        active = self.add("Gelu", wide, domain=_RUNTIME_DOMAIN)
        gain = self._weights[f"{layer}.layer_scale2.lambda1"]
        return self.add("Add", hidden, self._project(active, f"{layer}.mlp.fc2", gain))

    def normalize(self, hidden: str, name: str) -> str:
        return self.add("LayerNormalization", hidden, *self._read(name), epsilon=_NORM_EPSILON)

    def serialize(self, **outputs: str) -> bytes:
        self._nodes += [helper.make_node("Identity", [v], [k]) for k, v in outputs.items()]
        shape: list[int | str] = [1, "rows", "columns", 3 * PATCH_SIDE**2]
        graph = helper.make_graph(
            self._nodes,
            "dinov2-small",
            [helper.make_tensor_value_info("grid", TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _stretch(self, positions: Floats, *, like: str) -> str:
        """Resample the learnt positions to the input's grid. The runtime wants channels first."""
        size = self.add(
            "Concat", np.array([1, WIDTH]), self.add("Shape", like, start=1, end=3), axis=0
        )
        stretched = self.add("Resize", positions.transpose(0, 3, 1, 2), "", "", size, mode="linear")
        return self.add("Transpose", stretched, perm=[0, 2, 3, 1])

    def _project(self, hidden: str, name: str, gain: Floats | float = 1.0) -> str:
        """A linear layer in 8 bits, with one scale per output, into which `gain` is folded."""
        weight, bias = self._read(name)
        step = np.abs(weight).max(axis=1).clip(min=1e-12) / _WEIGHT_RANGE
        levels = np.round(weight.T / step).astype(np.int8)
        return self.add(
            "DynamicQuantizeMatMul",
            hidden,
            levels,
            step * gain,
            "",
            bias * gain,
            domain=_RUNTIME_DOMAIN,
        )

    def _read(self, name: str) -> tuple[Floats, Floats]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _store(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
