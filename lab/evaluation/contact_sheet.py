"""Draws labelled days as sheets of flat-lays with their sentences, to be judged by eye."""

from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from random import Random
from textwrap import fill

from PIL import Image, ImageDraw, ImageFont

from lab.evaluation.days import Day, list_sets, read_days
from styling.engine import Piece
from styling.today.flatlay import Pictured, render_flatlay_png
from wardrobe.drawings.drawing import draw_garment
from wardrobe.vocabulary.terms import Pattern

_COLUMNS = 5
_ON_A_SHEET = 20
_TILE_WIDTH = 380
_FLATLAY_WIDTH = 220
_TEXT_HEIGHT = 150
_LINE_IN_LETTERS = 56


def draw_tile(day: Day) -> Image.Image:
    result = day.dress()
    pieces = [
        Pictured(slot=worn.slot, kind=worn.piece.kind.name, picture=_draw(worn.piece))
        for worn in result.outfit
    ]
    flatlay = Image.open(BytesIO(render_flatlay_png(pieces, width=_FLATLAY_WIDTH)))
    tile = Image.new("RGB", (_TILE_WIDTH, flatlay.height + _TEXT_HEIGHT), "white")
    tile.paste(flatlay)
    asked = f"{result.event.title} ({day.case['request']['weather']['temp_c']}°C)"
    text = "\n".join(fill(each, _LINE_IN_LETTERS) for each in (asked, result.summary))
    ImageDraw.Draw(tile).text((4, flatlay.height), text, "black", ImageFont.load_default(13))
    return tile


def _draw(piece: Piece) -> bytes:
    return draw_garment(
        kind=piece.kind.name,
        slot=piece.kind.slot,
        color=piece.color.hex if piece.color else "#888888",
        pattern=Pattern(piece.pattern) if piece.pattern in tuple(Pattern) else None,
    ).encode()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    days = [day for cases in list_sets() for day in read_days(cases)]
    tiles = [draw_tile(day) for day in Random(options.seed).sample(days, options.count)]
    width, height = tiles[0].size
    options.folder.mkdir(exist_ok=True)
    for start in range(0, len(tiles), _ON_A_SHEET):
        sheet = Image.new("RGB", (width * _COLUMNS, height * _ON_A_SHEET // _COLUMNS), "white")
        for index, tile in enumerate(tiles[start : start + _ON_A_SHEET]):
            sheet.paste(tile, (index % _COLUMNS * width, index // _COLUMNS * height))
        sheet.save(options.folder / f"{start // _ON_A_SHEET + 1}.png")


if __name__ == "__main__":
    main()
