"""Converts between sRGB, linear light and Björn Ottosson's Oklab, in which hue stays steady."""

import numpy as np

from wardrobe.vision.arrays import Floats, Pixels

_LIGHT_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_CONES_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
).T


def convert_to_light(pixels: Pixels) -> Floats:
    level = pixels / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def convert_to_oklab(light: Floats) -> Floats:
    oklab: Floats = np.cbrt(light @ _LIGHT_TO_CONES) @ _CONES_TO_OKLAB
    return oklab


def parse_hex(code: str) -> Floats:
    channels = np.frombuffer(bytes.fromhex(code.removeprefix("#")), np.uint8)
    return convert_to_oklab(convert_to_light(channels))


def format_hex(oklab: Floats) -> str:
    cones = (oklab @ np.linalg.inv(_CONES_TO_OKLAB)) ** 3
    light = np.clip(cones @ np.linalg.inv(_LIGHT_TO_CONES), 0, 1)
    level = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return "#" + np.round(level * 255).astype(np.uint8).tobytes().hex()
