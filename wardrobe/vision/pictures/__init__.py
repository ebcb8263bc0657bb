"""Checks, decodes and encodes pictures with Pillow alone, so that web processes can import it."""

from wardrobe.vision.pictures.checking import MAX_BYTES, PictureError, check_picture
from wardrobe.vision.pictures.decoding import MAX_SIDE, decode_picture
from wardrobe.vision.pictures.editing import (
    MIN_CROP_SIDE,
    crop_picture,
    strip_picture,
    turn_renditions,
)
from wardrobe.vision.pictures.renditions import (
    CONTENT_TYPE,
    EXTENSION,
    THUMBNAIL_SIDE,
    Box,
    Renditions,
    crop_cutout,
    decode_mask,
    encode_cutout,
    encode_mask,
    encode_picture,
    encode_renditions,
    encode_thumbnail,
    find_box,
)

__all__ = [
    "CONTENT_TYPE",
    "EXTENSION",
    "MAX_BYTES",
    "MAX_SIDE",
    "MIN_CROP_SIDE",
    "THUMBNAIL_SIDE",
    "Box",
    "PictureError",
    "Renditions",
    "check_picture",
    "crop_cutout",
    "crop_picture",
    "decode_mask",
    "decode_picture",
    "encode_cutout",
    "encode_mask",
    "encode_picture",
    "encode_renditions",
    "encode_thumbnail",
    "find_box",
    "strip_picture",
    "turn_renditions",
]
