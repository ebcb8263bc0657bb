"""Where each network's weights come from, how they are checked, and where they are kept."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeAlias

import httpx
from filelock import FileLock, Timeout
from huggingface_hub import constants as hub_settings
from huggingface_hub import hf_hub_url

# Called with the model's name, the bytes received and the bytes expected.
Progress: TypeAlias = Callable[[str, int, int], None]

# A host must show signs of life quickly. A mirror may then need a while to find a large file.
REACH_SECONDS = 4.0
_READ_SECONDS = 120.0


class ModelUnavailableError(Exception):
    """A model's weights are not on this machine and cannot be fetched just now."""


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    url: str
    size: int
    algorithm: str
    digest: str
    start: int | None = None  # where these bytes begin, if they are only a part of the file

    def matches(self, path: Path) -> bool:
        return path.is_file() and hash_file(path, algorithm=self.algorithm) == self.digest


def hash_file(path: Path, *, algorithm: str) -> str:
    with path.open("rb") as file:
        hasher = hashlib.new(algorithm, usedforsecurity=False)
        return hashlib.file_digest(file, lambda: hasher).hexdigest()


def download(source: Source, *, to: Path, progress: Progress | None) -> None:
    hasher = hashlib.new(source.algorithm, usedforsecurity=False)
    with write_atomically(to) as file:
        for chunk in _stream(source):
            file.write(chunk)
            hasher.update(chunk)
            if file.tell() > source.size:
                break
            if progress:
                progress(source.name, file.tell(), source.size)
        if hasher.hexdigest() != source.digest:
            raise ModelUnavailableError(f"The download of {source.name} failed its checksum.")


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """The caller holds the file's lock, so a fixed name is safe and a killed run leaves no pile."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _stream(source: Source) -> Iterator[bytes]:
    failure = f"{source.name} could not be downloaded"
    headers = {}
    if source.start is not None:
        part = f"bytes={source.start}-{source.start + source.size - 1}"
        headers = {"Range": part, "Accept-Encoding": "identity"}
    try:
        with httpx.Client(timeout=httpx.Timeout(_READ_SECONDS, connect=REACH_SECONDS)) as client:
            client.head(httpx.URL(source.url).join("/"), timeout=REACH_SECONDS)
            with client.stream("GET", source.url, headers=headers, follow_redirects=True) as answer:
                if not answer.is_success:
                    raise ModelUnavailableError(f"{failure}: HTTP {answer.status_code}.")
                if source.start is None or answer.status_code == httpx.codes.PARTIAL_CONTENT:
                    yield from answer.iter_bytes()
                else:
                    yield from _cut(answer.iter_bytes(), start=source.start, size=source.size)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ModelUnavailableError(f"{failure}: {error or type(error).__name__}.") from error


def _cut(chunks: Iterator[bytes], *, start: int, size: int) -> Iterator[bytes]:
    """Some mirrors send the whole file when asked for a part."""
    for chunk in chunks:
        yield chunk[max(start, 0) : start + size]
        start -= len(chunk)
        if start + size <= 0:
            return


# Raise a number when what is built changes.
BACKBONE_FILE = "dinov2-small-int8-v3.onnx"
SIGLIP_FILE = "siglip2-base-int8-v1.onnx"
U2NET_FILE = "u2net.onnx"
SIGLIP_REPOSITORY = "google/siglip2-base-patch16-224"

_REMBG_URL = "https://github.com/danielgatis/rembg/releases/download/v0.0.0/u2net.onnx"
_LOCK_SECONDS = 60


def obtain_backbone(folder: Path, *, progress: Progress | None = None) -> Path:
    """Return the backbone's graph, downloading the tensors and building it the first time."""
    return _obtain_graph(folder / BACKBONE_FILE, build=lambda: _build_backbone(folder, progress))


def obtain_siglip(folder: Path, *, progress: Progress | None = None) -> Path:
    """The same for SigLIP."""
    return _obtain_graph(folder / SIGLIP_FILE, build=lambda: _build_siglip(folder, progress))


def has_backbone(folder: Path) -> bool:
    return _matches_receipt(folder / BACKBONE_FILE)


def has_siglip(folder: Path) -> bool:
    return _matches_receipt(folder / SIGLIP_FILE)


def obtain_u2net(folder: Path, *, progress: Progress | None = None) -> Path:
    """Return rembg's weights, from wherever they already are if possible."""
    source = Source(
        name="u2net",
        url=os.environ.get("WEARLY_REMBG_URL") or _REMBG_URL,
        size=175_997_641,
        algorithm="md5",  # the only checksum that rembg publishes
        digest="60024c5c889badc19c04ad937298a77b",
    )
    if found := next(filter(source.matches, list_u2net_places(folder)), None):
        return found
    target = folder / U2NET_FILE
    with _lock(target):
        if not source.matches(target):
            download(source, to=target, progress=progress)
    return target


def list_u2net_places(folder: Path) -> list[Path]:
    """The models folder, then rembg's own homes, found without the cost of importing it."""
    homes = [folder]
    homes += [Path(home) for name in ("U2NET_HOME", "REMBG_HOME") if (home := os.environ.get(name))]
    if data_home := os.environ.get("XDG_DATA_HOME"):
        homes += [Path(data_home, "rembg"), Path(data_home, ".u2net")]
    homes += [Path("~/.rembg"), Path("~/.u2net")]
    layouts = (U2NET_FILE, f"models/u2net/{U2NET_FILE}")
    return [home.expanduser() / layout for home in homes for layout in layouts]


def _obtain_graph(graph: Path, *, build: Callable[[], bytes]) -> Path:
    if not _matches_receipt(graph):
        with _lock(graph):
            if not _matches_receipt(graph):
                built = build()
                with write_atomically(graph) as file:
                    file.write(built)
                with write_atomically(graph.with_suffix(".sha256")) as file:
                    file.write(hash_file(graph, algorithm="sha256").encode())
    return graph


def _build_backbone(folder: Path, progress: Progress | None) -> bytes:
    source = Source(
        name="dinov2-small",
        url=hf_hub_url("facebook/dinov2-small", "model.safetensors"),
        size=88_249_960,
        algorithm="sha256",
        digest="ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    )
    tensors = _fetch_from_hub(source, to=folder / "dinov2-small.safetensors", progress=progress)
    # Imported here because building happens once, and onnx would weigh on every worker.
    from wardrobe.vision.models.dinov2 import build_dinov2

    return build_dinov2(tensors)


def _build_siglip(folder: Path, progress: Progress | None) -> bytes:
    """Three quarters of the published file is the half that reads words, which is not fetched."""
    url, start = hf_hub_url(SIGLIP_REPOSITORY, "model.safetensors"), 1_129_264_008
    part = partial(Source, name="siglip2-base", url=url, algorithm="sha256")
    beginning = part(
        start=0,
        size=49_024,
        digest="167617e55db5fb474d2078c2644c8cf53bc326a7a79b738054dd1f6acdd00777",
    )
    picture_half = part(
        start=start,
        size=371_536_896,
        digest="18961e504f32bb65c0c1bb0ae3d0b23b7b2d587c733644d3df1be655b4a52fb5",
    )
    index = _fetch_from_hub(beginning, to=folder / "siglip2-base.index", progress=None)
    data = _fetch_from_hub(picture_half, to=folder / "siglip2-base.tensors", progress=progress)
    from wardrobe.vision.models.graph import Tensors
    from wardrobe.vision.models.siglip import build_siglip

    built = build_siglip(Tensors(index=index, data=data, prefix="vision_model.", start=start))
    data.unlink()  # four times the size of the graph
    return built


def _fetch_from_hub(source: Source, *, to: Path, progress: Progress | None) -> Path:
    if not source.matches(to):
        if hub_settings.HF_HUB_OFFLINE:
            raise ModelUnavailableError(f"{source.name} is missing and HF_HUB_OFFLINE is set.")
        download(source, to=to, progress=progress)
    return to


def _matches_receipt(graph: Path) -> bool:
    """The graph's bytes vary with the onnx version, so its hash is noted when it is built."""
    try:
        receipt = graph.with_suffix(".sha256").read_bytes()
        return receipt == hash_file(graph, algorithm="sha256").encode()
    except OSError:
        return False


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
            yield
    except Timeout as error:
        raise ModelUnavailableError(f"Another process is still fetching {path.name}.") from error
    except OSError as error:
        raise ModelUnavailableError(f"{path} cannot be written: {error.strerror}.") from error
