"""Builds the graph of SigLIP 2's picture half from its published tensors."""

import numpy as np

from wardrobe.vision.meaning import PATCH_SIDE, PATCHES_ACROSS, WIDTH
from wardrobe.vision.models.graph import RUNTIME_DOMAIN, Graph, Tensors

_LAYERS = 12
_ATTENTION_HEADS = 12


def build_siglip(weights: Tensors) -> bytes:
    """The graph takes a square picture's flattened patches, and gives one vector."""
    graph = Graph(weights)
    kernel, bias = graph.read("embeddings.patch_embedding")
    patches = graph.add("MatMul", "grid", kernel.reshape(WIDTH, -1).T)
    hidden = graph.add("Add", patches, bias + weights["embeddings.position_embedding.weight"])
    return graph.serialize(
        "siglip2-base",
        grid=[1, PATCHES_ACROSS**2, 3 * PATCH_SIDE**2],
        meaning=_pool(graph, graph.normalize(encode(graph, hidden), "post_layernorm")),
    )


def encode(graph: Graph, hidden: str) -> str:
    """The layers, which the half that reads words has too."""
    for number in range(_LAYERS):
        layer = f"encoder.layers.{number}"
        normal = graph.normalize(hidden, f"{layer}.layer_norm1")
        projections = [
            graph.project(normal, *graph.read(f"{layer}.self_attn.{part}_proj")) for part in "qkv"
        ]
        mixed = graph.attend(*projections, heads=_ATTENTION_HEADS)
        change = graph.project(mixed, *graph.read(f"{layer}.self_attn.out_proj"))
        hidden = _feed_forward(graph, graph.add("Add", hidden, change), layer, norm="layer_norm2")
    return hidden


def _feed_forward(graph: Graph, hidden: str, layer: str, *, norm: str) -> str:
    normal = graph.normalize(hidden, f"{layer}.{norm}")
    wide = graph.project(normal, *graph.read(f"{layer}.mlp.fc1"))
    active = graph.add("FastGelu", wide, domain=RUNTIME_DOMAIN)
    # With one scale for all of these inputs, the result's cosine with the exact one is under 0.85.
    change = graph.project_in_blocks(active, *graph.read(f"{layer}.mlp.fc2"))
    return graph.add("Add", hidden, change)


def _pool(graph: Graph, tokens: str) -> str:
    """One learnt query attends to every patch."""
    weights = np.split(graph.weights["head.attention.in_proj_weight"], 3)
    biases = np.split(graph.weights["head.attention.in_proj_bias"], 3)
    query = graph.weights["head.probe"] @ weights[0].T + biases[0]
    keys, values = (graph.project(tokens, weights[part], biases[part]) for part in (1, 2))
    mixed = graph.attend(query, keys, values, heads=_ATTENTION_HEADS)
    pooled = graph.project(mixed, *graph.read("head.attention.out_proj"))
    return _feed_forward(graph, pooled, "head", norm="layernorm")
