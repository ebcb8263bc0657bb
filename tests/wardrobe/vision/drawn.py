"""Draws test photos, so that no test needs real ones."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

SIZE = (300, 400)
NAVY, RED, WHITE, OAK = (28, 38, 78), (185, 30, 40), (244, 244, 242), (176, 140, 100)

# Outlines within a square of side 100.
T_SHIRT = (
    *((38, 2), (44, 8), (56, 8), (62, 2), (80, 8), (100, 32), (86, 42), (77, 31)),
    *((78, 98), (22, 98), (23, 31), (14, 42), (0, 32), (20, 8)),
)
TROUSERS = ((27, 0), (73, 0), (82, 100), (59, 100), (50, 30), (41, 100), (18, 100))


def draw_shape(outline=T_SHIRT, *, box=(30, 70, 270, 330), size=SIZE):
    left, top, right, bottom = box
    mask = Image.new("L", size)
    points = [(left + x * (right - left) / 100, top + y * (bottom - top) / 100) for x, y in outline]
    ImageDraw.Draw(mask).polygon(points, fill=255)
    return mask


def draw_photo(*garments, floor=OAK, size=SIZE):
    """Each garment is a colour and a mask. Grain makes it a little like a photograph."""
    picture = Image.new("RGB", size, floor)
    for color, mask in garments or [(NAVY, draw_shape())]:
        picture.paste(color, mask=mask)
    grain = np.random.default_rng(0).normal(0, 3, (size[1], size[0], 1))
    return Image.fromarray((np.asarray(picture) + grain).clip(0, 255).astype(np.uint8))


def encode(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def overlap(first, second):
    first, second = np.asarray(first) > 127, np.asarray(second) > 127
    return (first & second).sum() / (first | second).sum()
