"""Times the photo pipeline against rembg alone: `python -m lab.bench.photos GARMENTS WORN`.

Needs Linux, and u2net's weights (see scripts/fetch-test-weights). Everything runs on one thread,
apart from the command and its rival, which each have their default threads.
"""

import os
import subprocess
import sys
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
_REMOVE_EACH = """
import sys, rembg, PIL.Image
session = rembg.new_session("u2net")
for path in sys.argv[1:]:
    rembg.remove(PIL.Image.open(path), session=session)
"""


def report_times(photos: Sequence[Path], *, people: Sequence[Path]) -> None:
    """The contenders take turns on each photo, so that a busy moment slows them all alike."""
    remove = _open_rembg()
    contenders: dict[str, Callable[[Path], Any]] = {
        _BASELINE: lambda photo: remove(Image.open(photo)),
        "quick pass": read_file,
        "a person": lambda photo: read_file(people[photos.index(photo)]),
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


def report_command(photos: Sequence[Path]) -> None:
    """By the clock. A run on one photo is subtracted, so that neither pays for starting."""
    with TemporaryDirectory() as folder:
        classify = ["-m", "wearly_site", "classify", "--quick", "--cutouts", folder]
        environment = os.environ | {"WEARLY_DATA_DIR": folder}

        def run(arguments: Sequence[str], files: Sequence[Path]) -> float:
            began = time.perf_counter()
            command = [sys.executable, *arguments, *map(str, files)]
            subprocess.run(command, env=environment, check=True, capture_output=True)
            return time.perf_counter() - began

        run(classify, photos[:1])
        ours, theirs = (
            (run(each, [photos[0], *photos]) - run(each, photos[:1])) / len(photos)
            for each in (classify, ["-c", _REMOVE_EACH])
        )
    print(f"classify {ours * 1000:.0f} ms, rembg {theirs * 1000:.0f} ms: {ours / theirs:.2f}")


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
    parser.add_argument("worn", type=Path, help="the same, for photos of people")
    parser.add_argument("--count", type=int, default=12)
    arguments = parser.parse_args()
    sources, worn = (
        sorted((each / "photos").iterdir())[: arguments.count]
        for each in (arguments.photos, arguments.worn)
    )
    with TemporaryDirectory() as folder:
        photos = write_phone_photos(sources, folder=Path(folder))
        people = write_phone_photos(worn, folder=Path(folder))
        megabytes = median(photo.stat().st_size for photo in photos) / 2**20
        print(f"{len(photos)} JPEGs of 12 megapixels and {megabytes:.1f} MB")
        print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f}")
        report_throughput(photos)
        report_times(photos, people=people)
        report_command(photos)
        report_storage(photos)
        report_memory([*photos[:2], people[0], write_huge_photo(sources[0], folder=Path(folder))])


if __name__ == "__main__":
    main()
