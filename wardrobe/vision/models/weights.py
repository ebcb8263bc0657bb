"""Where each network's weights come from, and where they are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from huggingface_hub import constants as hub_settings
from huggingface_hub import hf_hub_url

from wardrobe.vision.models.download import (
    ModelUnavailableError,
    Progress,
    Source,
    download,
    hash_file,
    write_atomically,
)

# Raise the number when graph.py changes what it builds.
BACKBONE_FILE = "dinov2-small-int8-v3.onnx"
U2NET_FILE = "u2net.onnx"

_REMBG_URL = "https://github.com/danielgatis/rembg/releases/download/v0.0.0/u2net.onnx"
_LOCK_SECONDS = 60


def obtain_backbone(folder: Path, *, progress: Progress | None = None) -> Path:
    """Return the backbone's graph, downloading the tensors and building it the first time."""
    graph = folder / BACKBONE_FILE
    if not _matches_receipt(graph):
        with _lock(graph):
            if not _matches_receipt(graph):
                _build_backbone(graph, tensors=_obtain_tensors(folder, progress=progress))
    return graph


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


def _obtain_tensors(folder: Path, *, progress: Progress | None) -> Path:
    source = Source(
        name="dinov2-small",
        url=hf_hub_url("facebook/dinov2-small", "model.safetensors"),
        size=88_249_960,
        algorithm="sha256",
        digest="ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    )
    tensors = folder / "dinov2-small.safetensors"
    if not source.matches(tensors):
        if hub_settings.HF_HUB_OFFLINE:
            raise ModelUnavailableError(f"{source.name} is missing and HF_HUB_OFFLINE is set.")
        download(source, to=tensors, progress=progress)
    return tensors


def _build_backbone(graph: Path, *, tensors: Path) -> None:
    # Imported here because building happens once, and onnx would weigh on every worker.
    from safetensors.numpy import load_file

    from wardrobe.vision.models.graph import build_graph

    with write_atomically(graph) as file:
        file.write(build_graph(load_file(tensors)))
    with write_atomically(graph.with_suffix(".sha256")) as file:
        file.write(hash_file(graph, algorithm="sha256").encode())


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
