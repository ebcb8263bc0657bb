"""Builds DINOv2-small's graph from its published tensors."""

from pathlib import Path

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import PATCH_LAYERS, PATCH_SIDE, POSITION_GRID, WIDTH
from wardrobe.vision.models.graph import RUNTIME_DOMAIN, Graph, Tensors

_LAYERS = 12
_ATTENTION_HEADS = 6


def build_dinov2(published: Path) -> bytes:
    """The graph takes a grid of flattened patches, of any shape, and gives one token for each.

    The class token, which sums up the whole picture, comes first.
    """
    graph = Graph(Tensors(index=published, data=published))
    hidden = _embed(graph)
    tapped = []
    for layer in range(_LAYERS):
        hidden = _attend(graph, hidden, f"encoder.layer.{layer}")
        hidden = _feed_forward(graph, hidden, f"encoder.layer.{layer}")
        if layer + 1 in PATCH_LAYERS:
            tapped.append(graph.normalize(hidden, "layernorm"))
    return graph.serialize(
        "dinov2-small",
        grid=[1, "rows", "columns", 3 * PATCH_SIDE**2],
        tokens=graph.add("Concat", *tapped, axis=2),
    )


def _embed(graph: Graph) -> str:
    kernel, bias = graph.read("embeddings.patch_embeddings.projection")
    patches = graph.add("Add", graph.add("MatMul", "grid", kernel.reshape(WIDTH, -1).T), bias)
    positions = graph.weights["embeddings.position_embeddings"]
    learnt = positions[:, 1:].reshape(1, POSITION_GRID, POSITION_GRID, WIDTH)
    patches = graph.add("Add", patches, _stretch(graph, learnt, like=patches))
    class_token = graph.weights["embeddings.cls_token"] + positions[:, :1]
    row = graph.add("Reshape", patches, np.array([1, -1, WIDTH]))
    return graph.add("Concat", class_token, row, axis=1)


def _stretch(graph: Graph, positions: Floats, *, like: str) -> str:
    """Resample the learnt positions to the input's grid. The runtime wants channels first."""
    grid = graph.add("Shape", like, start=1, end=3)
    size = graph.add("Concat", np.array([1, WIDTH]), grid, axis=0)
    stretched = graph.add("Resize", positions.transpose(0, 3, 1, 2), "", "", size, mode="linear")
    return graph.add("Transpose", stretched, perm=[0, 2, 3, 1])


def _attend(graph: Graph, hidden: str, layer: str) -> str:
    normal = graph.normalize(hidden, f"{layer}.norm1")
    projections = [
        graph.project(normal, *graph.read(f"{layer}.attention.attention.{part}"))
        for part in ("query", "key", "value")
    ]
    mixed = graph.attend(*projections, heads=_ATTENTION_HEADS)
    gain = graph.weights[f"{layer}.layer_scale1.lambda1"]
    change = graph.project(mixed, *graph.read(f"{layer}.attention.output.dense"), gain)
    return graph.add("Add", hidden, change)


def _feed_forward(graph: Graph, hidden: str, layer: str) -> str:
    normal = graph.normalize(hidden, f"{layer}.norm2")
    wide = graph.project(normal, *graph.read(f"{layer}.mlp.fc1"))
    active = graph.add("Gelu", wide, domain=RUNTIME_DOMAIN)
    gain = graph.weights[f"{layer}.layer_scale2.lambda1"]
    return graph.add("Add", hidden, graph.project(active, *graph.read(f"{layer}.mlp.fc2"), gain))
