"""Times the photo pipeline against rembg alone: `python -m lab.bench.photos PHOTOS_DIR`.

Needs Linux, and u2net's weights (see scripts/fetch-test-weights). Everything runs on one thread.
"""

import os
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from lab.bench.photos_processes import (
    measure_peak,
    measure_throughput,
    read_file,
    work_as_web,
    work_as_worker,
)

# Given a picture, rembg returns one. Given bytes it also writes a PNG, which would flatter Wearly.
_BASELINE = "rembg.remove"


def report_times(photos: Sequence[Path]) -> None:
    """The contenders take turns on each photo, so that a busy moment slows them all alike."""
    remove = _open_rembg()
    contenders: dict[str, Callable[[Path], Any]] = {
        _BASELINE: lambda photo: remove(Image.open(photo)),
        "quick pass": read_file,
        "with refinement": partial(read_file, refine=True),
    }
    for run in contenders.values():
        run(photos[0])
    seconds, stages = defaultdict(list), defaultdict(list)
    for photo in photos:
        for name, run in contenders.items():
            began = time.process_time()
            result = run(photo)
            seconds[name].append(time.process_time() - began)
        for stage, spent in result.timings.items():
            stages[stage].append(spent)
    for name, spent in seconds.items():
        ratio = sum(spent) / sum(seconds[_BASELINE])
        print(f"{name:<18}{median(spent) * 1000:6.0f} ms of CPU  {ratio:.2f} × {_BASELINE}")
    print("Stages, in ms by the clock:", *(f"{k} {median(v):.0f}" for k, v in stages.items()))


def report_throughput(photos: Sequence[Path]) -> None:
    one, two = (measure_throughput(photos, workers=workers) for workers in (1, 2))
    for name, (rate, cores) in (("One worker", one), ("Two workers", two)):
        print(f"{name}: {rate:.2f} photos a second, using {cores:.2f} cores")
    print(f"Two give {two.photos_per_second / one.photos_per_second:.2f} × the throughput of one")


def report_memory(photos: Sequence[Path]) -> None:
    for name, work in (("worker", work_as_worker), ("web process", work_as_web)):
        print(f"A {name} peaks at {measure_peak(work, photos=photos):.0f} MB")


def report_storage(photos: Sequence[Path]) -> None:
    readings = [read_file(photo) for photo in photos]
    files = mean(sum(map(len, filter(None, astuple(each.renditions)))) for each in readings)
    embedding = len(readings[0].embedding)
    print(f"A photo keeps {files / 1000:.0f} KB of files and {embedding / 1000:.1f} KB of features")


def _open_rembg() -> Callable[[Image.Image], Any]:
    from lab.training.features import open_models

    session = open_models().load_remover().session
    from rembg import remove

    return partial(remove, session=session)


def main() -> None:
    from lab.bench.photos_inputs import write_huge_photo, write_phone_photos

    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder that holds photos/")
    parser.add_argument("--count", type=int, default=12)
    arguments = parser.parse_args()
    sources = sorted((arguments.photos / "photos").iterdir())[: arguments.count]
    with TemporaryDirectory() as folder:
        photos = write_phone_photos(sources, folder=Path(folder))
        megabytes = median(photo.stat().st_size for photo in photos) / 2**20
        print(f"{len(photos)} JPEGs of 12 megapixels and {megabytes:.1f} MB")
        print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f}")
        report_throughput(photos)
        report_times(photos)
        report_storage(photos)
        report_memory([*photos[:2], write_huge_photo(sources[0], folder=Path(folder))])


if __name__ == "__main__":
    main()
