"""Measures throughput and memory, each in processes of its own."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier
from typing import Any, NamedTuple

from wardrobe.vision.pictures.decoding import check_picture, decode_picture

# Imported ahead of numpy, as it is in the site, which bounds the threads that numpy starts.
from wardrobe.vision.pictures.renditions import encode_picture, turn_renditions

_FRESH = get_context("spawn")


class Throughput(NamedTuple):
    photos_per_second: float
    cores_used: float  # fewer than the workers means that they waited, for other programs perhaps


def measure_throughput(photos: Sequence[Path], *, workers: int) -> Throughput:
    """Every worker is warm, and reads all the photos."""
    with _FRESH.Manager() as manager, ProcessPoolExecutor(workers, _FRESH) as pool:
        start = manager.Barrier(workers)
        jobs = [pool.submit(_read_all, photos, start) for _ in range(workers)]
        by_clock, by_cpu = zip(*(job.result() for job in jobs), strict=True)
    return Throughput(workers * len(photos) / max(by_clock), sum(by_cpu) / max(by_clock))


def measure_peak(work: Callable[[Sequence[Path]], None], *, photos: Sequence[Path]) -> float:
    """The most megabytes that a new process holds while it does the work."""
    with ProcessPoolExecutor(1, _FRESH) as pool:
        pool.submit(work, photos).result()
        return pool.submit(_read_peak).result()


def work_as_worker(photos: Sequence[Path]) -> None:
    with TemporaryDirectory() as data:
        _load_site(data)
        for photo in photos:
            read_file(photo, refine=True)


def work_as_web(photos: Sequence[Path]) -> None:
    """All that a web process does with pictures: it checks uploads, and turns stored ones."""
    with TemporaryDirectory() as data:
        _load_site(data)
        for photo in photos:
            check_picture(photo.read_bytes())
        stored = encode_picture(decode_picture(photos[0].read_bytes()))
        turn_renditions(picture=stored, mask=stored, quarter_turns=1)


def read_file(photo: Path, *, refine: bool = False) -> Any:
    # Imported late, so that the stand-in for a web process stays as light as a real one.
    from lab.training.features import open_models
    from wardrobe.vision.pipeline import read_photo, refine_reading
    from wardrobe.vocabulary.lookup import load_shipped_vocabulary

    models, vocabulary = open_models(), load_shipped_vocabulary()
    models.load_siglip()  # without it, fail here instead of timing a lighter pass
    reading = read_photo(photo.read_bytes(), models=models, vocabulary=vocabulary)
    return refine_reading(reading, models=models, vocabulary=vocabulary) if refine else reading


def _read_all(photos: Sequence[Path], start: Barrier) -> tuple[float, float]:
    read_file(photos[0])
    start.wait()
    clock, cpu = time.perf_counter(), time.process_time()
    for photo in photos:
        read_file(photo)
    return time.perf_counter() - clock, time.process_time() - cpu


def _load_site(data: str) -> None:
    import django
    from django.urls import get_resolver

    os.environ.update(WEARLY_DATA_DIR=data, DJANGO_SETTINGS_MODULE="wearly_site.settings")
    django.setup()
    get_resolver().check()


def _read_peak() -> float:
    """Linux's own high-water mark, since `getrusage` would report the parent's if higher."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
