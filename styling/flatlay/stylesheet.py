"""Writes the geometry as CSS, because pages may carry no inline style."""

from styling.flatlay.geometry import FRAME_HEIGHT, FRAME_WIDTH, LAYOUTS, SCALES, Box

_NOTICE = "/* Generated: python -m styling.flatlay > static/styling/flatlay-places.css */\n"


def write_stylesheet() -> str:
    frame = f".flatlay {{ aspect-ratio: {FRAME_WIDTH} / {FRAME_HEIGHT}; }}\n"
    sizes = "".join(
        f'.flatlay > [data-size="{size}"] {{ --scale: {scale:g}; }}\n'
        for size, scale in SCALES.items()
    )
    layouts = (
        "".join(
            _write_place(layout=layout, place=place, box=box, depth=depth)
            for depth, (place, box) in enumerate(places.items())
        )
        for layout, places in LAYOUTS.items()
    )
    return "\n".join([_NOTICE, frame, sizes, *layouts])


def _write_place(*, layout: str, place: str, box: Box, depth: int) -> str:
    shares = {
        "x": box.left / FRAME_WIDTH,
        "y": box.top / FRAME_HEIGHT,
        "w": box.width / FRAME_WIDTH,
        "h": box.height / FRAME_HEIGHT,
    }
    lengths = " ".join(f"--{name}: {round(share * 100, 1):g}%;" for name, share in shares.items())
    selector = f'.flatlay[data-layout="{layout}"] > [data-place="{place}"]'
    return f"{selector} {{ {lengths} --rest: {box.rest:g}; --depth: {depth}; }}\n"
