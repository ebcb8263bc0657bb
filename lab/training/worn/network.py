"""The parser as PyTorch fits it. The site runs only the ONNX file that is written from this."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from wardrobe.vision.backbone import PATCH_LAYERS, WIDTH
from wardrobe.vision.wearer.parsing import Part

_HIDDEN, _HEADS, _LAYERS = 192, 3, 2
_THREAD = 16
_CELLS, _CELL_WIDTH = 4, 24  # a patch unfolds into this many cells a side


class _Layer(nn.Module):  # type: ignore[misc]
    """A transformer's layer, in which a convolution says where a patch's neighbours are."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Conv2d(_HIDDEN, _HIDDEN, 3, padding=1, groups=_HIDDEN)
        self.ask = nn.Sequential(nn.LayerNorm(_HIDDEN), nn.Linear(_HIDDEN, 3 * _HIDDEN))
        self.mix = nn.Linear(_HIDDEN, _HIDDEN)
        self.think = nn.Sequential(
            nn.LayerNorm(_HIDDEN),
            nn.Linear(_HIDDEN, 2 * _HIDDEN),
            nn.ReLU(),
            nn.Linear(2 * _HIDDEN, _HIDDEN),
        )

    def forward(self, grid: Tensor) -> Tensor:
        grid = grid + self.near(grid.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        asked = self.ask(grid).reshape(1, -1, 3, _HEADS, _HIDDEN // _HEADS).permute(2, 0, 3, 1, 4)
        likeness = asked[0] * (_HIDDEN // _HEADS) ** -0.5 @ asked[1].transpose(2, 3)
        mixed = likeness.softmax(dim=-1) @ asked[2]
        grid = grid + self.mix(mixed.transpose(1, 2).reshape(grid.shape))
        return grid + self.think(grid)


class Parser(nn.Module):  # type: ignore[misc]
    """Patches say what a thing is, and the picture's own pixels say where its edge runs."""

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(len(PATCH_LAYERS) * WIDTH, _HIDDEN)
        self.layers = nn.Sequential(*(_Layer() for _ in range(_LAYERS)), nn.LayerNorm(_HIDDEN))
        self.thread = nn.Linear(_HIDDEN, _THREAD)
        self.whole = nn.Sequential(nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU())
        self.name = nn.Linear(2 * _HIDDEN, len(Part))
        self.unfold = nn.Linear(_HIDDEN, _CELLS**2 * _CELL_WIDTH)
        self.see = nn.Sequential(nn.Conv2d(3, 16, 3, padding=1), nn.ReLU())
        self.see_wider = nn.Sequential(nn.Conv2d(16, 24, 4, stride=2, padding=1), nn.ReLU())
        self.outline = nn.Sequential(
            nn.Conv2d(_CELL_WIDTH + 24, 48, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(48, 32, 3, padding=2, dilation=2),
            nn.ReLU(),
            nn.Conv2d(32, 16 + len(Part), 3, padding=1),
        )
        self.sharpen = nn.Sequential(
            nn.Conv2d(32, 16, 3, padding=1), nn.ReLU(), nn.Conv2d(16, len(Part), 1)
        )

    def forward(self, patches: Tensor, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """Each pixel's score for each part, and each patch's thread.

        A thread is a unit vector that is alike for two patches of one garment. Each patch is named
        with those of its thread in view, since a hem alone does not tell a dress from a skirt.
        """
        grid = self.layers(self.read(patches))
        threads = functional.normalize(self.thread(grid).float(), dim=-1)
        row = threads.flatten(1, 2)
        kin = torch.softmax(8 * row @ row.transpose(1, 2), dim=-1)
        whole = self.whole(kin @ grid.flatten(1, 2)).reshape(grid.shape)
        named = self.name(torch.cat([grid, whole], dim=-1)).permute(0, 3, 1, 2)
        seen = self.see((pixels.permute(0, 3, 1, 2) - 115) / 58)
        cells = functional.pixel_shuffle(self.unfold(grid).permute(0, 3, 1, 2), _CELLS)
        outlined = self.outline(torch.cat([cells, self.see_wider(seen)], dim=1))
        rough = _enlarge(outlined[:, 16:] + _enlarge(named, by=_CELLS), by=2)
        fine = self.sharpen(torch.cat([_enlarge(outlined[:, :16], by=2), seen], dim=1))
        return (rough + fine).permute(0, 2, 3, 1), threads


def _enlarge(values: Tensor, *, by: int) -> Tensor:
    values = values.contiguous(memory_format=torch.channels_last)
    return functional.interpolate(values, scale_factor=by, mode="bilinear")
