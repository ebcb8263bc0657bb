"""Draws one closet's scenarios as a sheet of flat-lays, to be judged by eye."""

from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from lab.evaluation.closets import SIX_CLOSETS
from lab.evaluation.scenarios import Scenario, list_scenarios
from styling.engine import Piece, suggest
from styling.today.flatlay import Pictured, render_flatlay_png
from wardrobe.drawings.drawing import draw_garment
from wardrobe.vocabulary.terms import Pattern

_COLUMNS = 6
_TILE_WIDTH = 220


def draw_tile(scenario: Scenario) -> Image.Image:
    result = suggest(scenario.request)
    pieces = [
        Pictured(slot=worn.slot, kind=worn.piece.kind.name, picture=_draw(worn.piece))
        for worn in result.outfit
    ]
    tile = Image.open(BytesIO(render_flatlay_png(pieces, width=_TILE_WIDTH))).convert("RGB")
    ImageDraw.Draw(tile).text((4, 2), f"{scenario.name}\n{' '.join(result.gaps)}", fill="black")
    return tile


def _draw(piece: Piece) -> bytes:
    return draw_garment(
        kind=piece.kind.name,
        slot=piece.kind.slot,
        color=piece.color.hex if piece.color else "#888888",
        pattern=Pattern(piece.pattern) if piece.pattern else None,
    ).encode()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("closet", choices=SIX_CLOSETS)
    parser.add_argument("png", type=Path)
    options = parser.parse_args()
    tiles = [draw_tile(each) for each in list_scenarios() if each.name.startswith(options.closet)]
    width, height = tiles[0].size
    sheet = Image.new("RGB", (width * _COLUMNS, height * -(-len(tiles) // _COLUMNS)))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % _COLUMNS * width, index // _COLUMNS * height))
    sheet.save(options.png)


if __name__ == "__main__":
    main()
