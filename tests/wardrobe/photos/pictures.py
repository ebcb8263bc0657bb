"""Pictures made for tests: a block of colour on a pale floor."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

FLOOR = (235, 235, 235)
NAVY, RED, GREEN = (28, 38, 84), (200, 30, 35), (40, 140, 60)
SIZE = (120, 160)
GARMENT = (20, 40, 100, 120)


def draw_photo(color=NAVY, *, lower=None, mark=0):
    """`lower` colours the garment's lowest part, and `mark` makes a file that differs unseen."""
    picture = Image.new("RGB", SIZE, FLOOR)
    picture.paste(color, GARMENT)
    if lower:
        picture.paste(lower, (20, 95, 100, 120))
    picture.putpixel((0, 0), (235, 220 + mark // 30, 220 + mark % 30))
    return encode(picture)


def draw_mask(box, *, size=SIZE):
    mask = Image.new("L", size)
    mask.paste(255, box)
    return encode(mask)


def encode(picture, format="PNG", **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def decode(data):
    return Image.open(BytesIO(data))


def as_file(data, name="photo.png"):
    return SimpleUploadedFile(name, data)
