"""Draws cut-outs and colours to judge by eye: `python -m training.contact_sheet DIR SHEET.png`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from training.dataset import Part, list_photos
from training.features import open_models
from wardrobe.vision.findings import Reading
from wardrobe.vision.pictures import decode_mask, decode_picture
from wardrobe.vision.pipeline import read_photo, refine_reading
from wardrobe.vocabulary.shipped import load_shipped_vocabulary

_TILE = (200, 240)
_CAPTION_HEIGHT = 40
_COLUMNS = 8
# What was cut away stays faintly visible under a colour that few garments have.
_VEIL = (255, 0, 255)
_VEIL_STRENGTH = 0.7


def draw_sheet(readings: Sequence[Reading]) -> Image.Image:
    width, height = _TILE[0], _TILE[1] + _CAPTION_HEIGHT
    sheet = Image.new("RGB", (width * _COLUMNS, height * -(-len(readings) // _COLUMNS)), "white")
    for number, reading in enumerate(readings):
        row, column = divmod(number, _COLUMNS)
        left, top = column * width, row * height
        sheet.paste(ImageOps.contain(_veil_background(reading), _TILE), (left, top))
        caption = [
            " ".join(f"{each.kind} {reading.type_confidence:.2f}" for each in reading.guesses[:1]),
            ", ".join(f"{color.name} {color.weight:.0%}" for color in reading.colors),
            " ".join(reading.review_reasons),
        ]
        ImageDraw.Draw(sheet).text((left, top + _TILE[1]), "\n".join(caption), "black", spacing=2)
    return sheet


def _veil_background(reading: Reading) -> Image.Image:
    picture = decode_picture(reading.renditions.picture).convert("RGB")
    veiled = Image.blend(picture, Image.new("RGB", picture.size, _VEIL), _VEIL_STRENGTH)
    if reading.renditions.mask:
        veiled.paste(picture, mask=decode_mask(reading.renditions.mask))
    return veiled


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--part", type=Part, choices=list(Part), default=Part.TUNE)
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--refine", action="store_true", help="fuse with rembg's mask")
    arguments = parser.parse_args()
    photos = list_photos(arguments.photos, arguments.part)[arguments.start :][: arguments.count]
    models, vocabulary = open_models(), load_shipped_vocabulary()
    readings = [
        read_photo(p.path.read_bytes(), models=models, vocabulary=vocabulary) for p in photos
    ]
    if arguments.refine:
        models.load_remover()  # with no weights, fail here instead of showing quick cut-outs
        readings = [refine_reading(each, models=models, vocabulary=vocabulary) for each in readings]
    draw_sheet(readings).save(arguments.sheet)


if __name__ == "__main__":
    main()
