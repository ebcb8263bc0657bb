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
_CHROMA_KNEE = 0.03
_LEVELS = np.arange(256) / 255
_LIGHT_BY_LEVEL = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def convert_to_light(pixels: Pixels) -> Floats:
    light: Floats = _LIGHT_BY_LEVEL[pixels]
    return light


def convert_to_oklab(light: Floats) -> Floats:
    oklab: Floats = np.cbrt(light @ _LIGHT_TO_CONES) @ _CONES_TO_OKLAB
    return oklab


def stress_tint(oklab: Floats) -> Floats:
    """A faint tint, which parts navy from black, is noticed more than a change in a strong one."""
    chroma = np.linalg.norm(oklab[..., 1:], axis=-1, keepdims=True) + 1e-6
    tint: Floats = oklab[..., 1:] * np.log1p(chroma / _CHROMA_KNEE) / chroma
    return tint


def parse_hex(code: str) -> Floats:
    channels = np.frombuffer(bytes.fromhex(code.removeprefix("#")), np.uint8)
    return convert_to_oklab(convert_to_light(channels))


def convert_from_oklab(oklab: Floats) -> Floats:
    cones = (oklab @ np.linalg.inv(_CONES_TO_OKLAB)) ** 3
    light: Floats = np.clip(cones @ np.linalg.inv(_LIGHT_TO_CONES), 0, 1)
    return light


def format_hex(oklab: Floats) -> str:
    light = convert_from_oklab(oklab)
    level = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return "#" + np.round(level * 255).astype(np.uint8).tobytes().hex()
