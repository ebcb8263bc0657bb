"""The parts from which a transformer's ONNX graph is built out of its published tensors."""

import json
from collections.abc import Sequence
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from wardrobe.vision.arrays import Floats


class Tensors:
    """Each is read when it is asked for, so that building a graph needs little memory."""

    def __init__(self, *, index: Path, data: Path, prefix: str = "", start: int = 0) -> None:
        """`index` holds the beginning of the published file, and `data` its bytes from `start`."""
        with index.open("rb") as file:
            entries = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._origin = file.tell() - start
        self._data = data
        self._entries = {
            name.removeprefix(prefix): entry
            for name, entry in entries.items()
            if name.startswith(prefix) and "shape" in entry
        }

    def __getitem__(self, name: str) -> Floats:
        shape, (offset, _) = self._entries[name]["shape"], self._entries[name]["data_offsets"]
        values = np.fromfile(self._data, "<f4", prod(shape), offset=self._origin + offset)
        return values.reshape(shape)


RUNTIME_DOMAIN = "com.microsoft"

_NORM_EPSILON = 1e-6
# Seven bits: x86 processors without VNNI overflow on eight, and would give other features.
_WEIGHT_RANGE = 63
_BLOCK = 128
_IN_8_BITS = 4  # the accuracy level at which the runtime rounds a block's inputs too


class Graph:
    """Each method adds nodes and returns the name of their output. The one input is `grid`."""

    def __init__(self, weights: Tensors) -> None:
        self.weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._store(each) for each in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def read(self, layer: str) -> tuple[Floats, Floats]:
        return self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]

    def normalize(self, hidden: str, layer: str) -> str:
        return self.add("LayerNormalization", hidden, *self.read(layer), epsilon=_NORM_EPSILON)

    def attend(self, *projections: str | Floats, heads: int) -> str:
        """The projections are the queries, the keys and the values."""
        return self.add("MultiHeadAttention", *projections, num_heads=heads, domain=RUNTIME_DOMAIN)

    def project(self, hidden: str, weight: Floats, bias: Floats, gain: Floats | float = 1.0) -> str:
        """A linear layer with one scale per output, into which `gain` is folded."""
        step = np.abs(weight).max(axis=1).clip(min=1e-12) / _WEIGHT_RANGE
        levels = np.round(weight.T / step).astype(np.int8)
        inputs = (hidden, levels, step * gain, "", bias * gain)
        return self.add("DynamicQuantizeMatMul", *inputs, domain=RUNTIME_DOMAIN)

    def project_in_blocks(self, hidden: str, weight: Floats, bias: Floats) -> str:
        """Slower, but a few huge inputs coarsen only their own block, and not all the others."""
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, _BLOCK)
        steps = np.abs(blocks).max(axis=2).clip(min=1e-12) / 127
        levels = (np.round(blocks / steps[..., None]) + 128).astype(np.uint8)
        return self.add(
            "MatMulNBits",
            *(hidden, levels, steps, "", "", bias),
            K=inputs,
            N=outputs,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_IN_8_BITS,
            domain=RUNTIME_DOMAIN,
        )

    def serialize(self, name: str, *, grid: Sequence[int | str], **outputs: str) -> bytes:
        """`grid` is the input's shape."""
        self._nodes += [helper.make_node("Identity", [v], [k]) for k, v in outputs.items()]
        graph = helper.make_graph(
            self._nodes,
            name,
            [helper.make_tensor_value_info("grid", TensorProto.FLOAT, grid)],
            [helper.make_tensor_value_info(each, TensorProto.FLOAT, None) for each in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _store(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
