"""Measures how importing and exporting scale: `python -m lab.bench.transfer`."""

import io
import os
import sys
import time
import tracemalloc
import uuid

from lab.bench.site import open_scratch_site

ROWS = (500, 5_000)
PHOTOS = (250, 1_000, 4_000)
MAX_TIME_RATIO = 12
MAX_MEMORY_RATIO = 1.2

_RUNS = 3
_PICTURE_BYTES = 20_000
_GARMENTS = ("shirt", "jeans", "blazer", "dress", "boots", "scarf", "sweater")
_COLORS = ("navy", "white", "black", "olive", "camel")


def write_sheet(rows: int) -> bytes:
    lines = (
        f"{_COLORS[n % 5]} {_GARMENTS[n % 7]} {n};Brand {n % 40};{n % 300},90 €;"
        f"{n % 28 + 1}.{n % 12 + 1}.2023;spring, fall"
        for n in range(rows)
    )
    return "\n".join(["Name;Brand;Price;Bought;Seasons", *lines]).encode("cp1252")


def time_import(rows: int) -> float:
    """Processor seconds, which other programs on the machine do not stretch."""
    from tests.people import open_closet
    from transfer.services.imports import import_local_file

    closet, file = open_closet(f"{uuid.uuid4()}@example.com"), io.BytesIO(write_sheet(rows))
    start = time.process_time()
    job = import_local_file(closet=closet, file=file, name="closet.csv")
    assert job.created == rows, job.problems
    return time.process_time() - start


def measure_export(photos: int) -> tuple[int, int]:
    """The peak of Python's memory, and the size of the ZIP."""
    from tests.people import open_closet
    from transfer.archive.exporting import stream_archive
    from wardrobe.models import Item, Photo
    from wardrobe.services.files import store_rendition

    closet = open_closet(f"{uuid.uuid4()}@example.com")
    items = [
        Item(closet=closet, name=f"Shirt {n}", type="top", kind="shirt") for n in range(photos)
    ]
    Item.create_all(closet, items)
    rows = [Photo(closet=closet, item=item, sha256=item.uid.hex * 2, job=None) for item in items]
    for row in rows:
        key = store_rendition(os.urandom(_PICTURE_BYTES), photo=row, rendition="picture")
        row.files = {"picture": key}
    Photo.objects.bulk_create(rows)
    tracemalloc.start()
    size = sum(map(len, stream_archive(closet=closet)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak, size


def main() -> int:
    with open_scratch_site():
        # The first run of each fills caches that later ones share.
        time_import(10)
        measure_export(10)
        seconds = [min(time_import(rows) for _ in range(_RUNS)) for rows in ROWS]
        for rows, taken in zip(ROWS, seconds, strict=True):
            print(f"import {rows:>5} rows: {taken:5.2f} s")
        peaks = []
        for photos in PHOTOS:
            peak, size = measure_export(photos)
            peaks.append(peak)
            print(f"export {photos:>5} pictures: {size / 1e6:5.1f} MB in {peak / 1e6:.2f} MB")
    slower, larger = seconds[-1] / seconds[0], peaks[-1] / peaks[0]
    print(f"time ×{slower:.1f} (at most {MAX_TIME_RATIO}), memory ×{larger:.2f}")
    return int(slower > MAX_TIME_RATIO or larger > MAX_MEMORY_RATIO)


if __name__ == "__main__":
    sys.exit(main())
