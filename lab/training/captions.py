"""Turns captions into vectors, with the half of SigLIP that the site never needs."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from wardrobe.vision.arrays import Floats
from wardrobe.vision.meaning import WIDTH
from wardrobe.vision.models.graph import Graph, Tensors
from wardrobe.vision.models.siglip import encode
from wardrobe.vision.models.weights import SIGLIP_REPOSITORY
from wardrobe.vision.recognition import scale_to_unit
from wardrobe.vision.runtime import InferenceSession, SessionOptions

_LENGTH = 64
_END, _PADDING = 1, 0


class _ExactGraph(Graph):
    """Captions are read once, so nothing is gained by rounding."""

    def project(self, hidden: str, weight: Floats, bias: Floats, gain: Floats | float = 1.0) -> str:
        return self.add("Add", self.add("MatMul", hidden, weight.T * gain), bias * gain)

    def project_in_blocks(self, hidden: str, weight: Floats, bias: Floats) -> str:
        return self.project(hidden, weight, bias)


def embed_captions(subjects: Sequence[str]) -> Floats:
    """A unit vector for "a photo of" each subject. The first call downloads 1.5 GB."""
    weights, session = _open_reader()
    tokenizer = Path(hf_hub_download(SIGLIP_REPOSITORY, "tokenizer.json"))
    pieces = json.loads(tokenizer.read_bytes())["model"]["vocab"]
    numbers = [split_caption(f"a photo of {each}.", pieces=pieces) for each in subjects]
    grids = weights["embeddings.token_embedding.weight"][numbers]
    grids += weights["embeddings.position_embedding.weight"]
    last = [session.run(["tokens"], {"grid": grid[None]})[0][0, -1] for grid in grids]
    return scale_to_unit(np.array(last))


def split_caption(caption: str, *, pieces: Mapping[str, int]) -> list[int]:
    """Longest piece first. That is cruder than SigLIP's own way, but most words are one piece."""
    rest, numbers = caption.replace(" ", "▁"), []
    while rest:
        length = max(n for n in range(1, len(rest) + 1) if rest[:n] in pieces)
        numbers.append(pieces[rest[:length]])
        rest = rest[length:]
    return [*numbers, _END, *[_PADDING] * (_LENGTH - len(numbers) - 1)]


@cache
def _open_reader() -> tuple[Tensors, InferenceSession]:
    path = Path(hf_hub_download(SIGLIP_REPOSITORY, "model.safetensors"))
    weights = Tensors(index=path, data=path, prefix="text_model.")
    graph, options = _ExactGraph(weights), SessionOptions()
    normal = graph.normalize(encode(graph, "grid"), "final_layer_norm")
    tokens = graph.project(normal, *graph.read("head"))
    built = graph.serialize("captions", grid=[1, _LENGTH, WIDTH], tokens=tokens)
    options.intra_op_num_threads = 1
    return weights, InferenceSession(built, options, providers=["CPUExecutionProvider"])
