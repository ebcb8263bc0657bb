"""Fits the parser: `python -m lab.training.worn.fit_parser WORN_DIR`. It needs PyTorch."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor
from torch.nn import functional

from lab.training.worn.dataset import CREDIT, Split, list_parts, list_worn
from lab.training.worn.lessons import Lesson, list_lessons
from lab.training.worn.network import Parser
from wardrobe.vision.heads import DATA
from wardrobe.vision.wearer.parsing import PIXELS_PER_PATCH, Part

_EPOCHS, _BATCH, _PACE, _DECAY = 5, 4, 0.002, 0.1
_DROPPED_SHARE = 0.25
# Some masks are wrong, so no pixel may cost more than one with this probability.
_DOUBT = 0.01
# Small things would otherwise be cheapest to ignore.
_SAY = {Part.BACKGROUND: 0.6, Part.SKIN: 1.5, Part.HAIR: 1.5, Part.TOP: 1.5}
_SAY |= dict.fromkeys((Part.SHOES, Part.HAT, Part.SCARF, Part.BELT, Part.TRINKET), 2.5)
_THREAD_SAY = 0.3


class Teacher:
    """Says what an answer costs, given each pixel's label."""

    def __init__(self, labels: Sequence[str]) -> None:
        parts = [list_parts(label) for label in labels]
        self._allowed = torch.tensor([[part in each for part in Part] for each in parts]).float()
        self._say = torch.tensor([_SAY.get(each[0], 1.0) for each in parts])
        self._is_garment = torch.tensor([each[0] > Part.TRINKET for each in parts])
        self._suit = labels.index("suit")

    def mark(self, scores: Tensor, threads: Tensor, *, values: Tensor) -> Tensor:
        top, left = torch.randint(2, (2,)).tolist()
        some = values[top::2, left::2]  # a quarter of the pixels teach as much as all
        chances = scores[0, top::2, left::2].float().permute(2, 0, 1).softmax(dim=0)
        right = (chances * self._allowed.T[:, some]).sum(dim=0)
        cost = -(torch.log(right + _DOUBT) * self._say[some]).mean()
        centres = values[PIXELS_PER_PATCH // 2 :: PIXELS_PER_PATCH]
        centres = centres[:, PIXELS_PER_PATCH // 2 :: PIXELS_PER_PATCH]
        worn = self._is_garment[centres] & (centres != self._suit)
        if not worn.any():
            return cost
        row, labels = threads[0][worn], centres[worn]
        is_same = (labels[:, None] == labels).float()
        apart = functional.binary_cross_entropy_with_logits(6 * (row @ row.T - 0.4), is_same)
        return cost + _THREAD_SAY * apart


def fit_parser(lessons: Sequence[Lesson], *, teacher: Teacher, epochs: int = _EPOCHS) -> Parser:
    torch.manual_seed(0)
    parser, chance = Parser(), np.random.default_rng(0)
    optimizer = torch.optim.AdamW(parser.parameters(), weight_decay=_DECAY, fused=True)
    order = np.concatenate([chance.permutation(len(lessons)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _BATCH)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimizer, _PACE, len(batches), pct_start=0.06)
    for step, batch in enumerate(batches):
        for lesson in (lessons[number] for number in batch):
            patches, pixels = _convert(lesson)
            kept = torch.rand(patches.shape[-1]) > _DROPPED_SHARE
            with torch.autocast("cpu", torch.bfloat16):
                answer = parser(patches * (kept / (1 - _DROPPED_SHARE)), pixels)
            cost = teacher.mark(*answer, values=torch.from_numpy(lesson.values).long())
            cost.backward()
        torch.nn.utils.clip_grad_norm_(parser.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        pace.step()
        if step % 100 == 0:
            print(f"Step {step} of {len(batches)}: {cost.item():.3f}", flush=True)
    parser.eval()
    return parser


def save_parser(parser: Parser, *, example: Lesson, path: Path) -> None:
    """Weights are stored in half precision, and widened again as the graph is opened."""
    sizes = {"patches": {1: "rows", 2: "columns"}, "pixels": {1: "height", 2: "width"}}
    names = {"input_names": list(sizes), "output_names": ["scores", "threads"]}
    torch.onnx.export(
        parser, _convert(example), path, dynamic_axes=sizes, opset_version=17, dynamo=False, **names
    )
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        name, half = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(numpy_helper.from_array(half, f"{name}.half"))
        model.graph.node.insert(
            0, helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT)
        )
    model.doc_string = CREDIT
    onnx.save(model, path)


def _convert(lesson: Lesson) -> tuple[Tensor, Tensor]:
    patches, pixels = (torch.from_numpy(each)[None] for each in (lesson.patches, lesson.pixels))
    return patches.float(), pixels.float()


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("photos", type=Path)
    arguments.add_argument("--for-tuning", action="store_true", help="leave the tuning photos out")
    given = arguments.parse_args()
    photos = list_worn(given.photos, Split.FIT, *[Split.TUNE] * (not given.for_tuning))
    lessons = [lesson for photo in photos for lesson in list_lessons(photo)]
    parser = fit_parser(lessons, teacher=Teacher(photos[0].labels))
    save_parser(parser, example=lessons[0], path=DATA / "parser.onnx")


if __name__ == "__main__":
    main()
