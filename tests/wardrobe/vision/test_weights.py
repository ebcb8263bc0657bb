import hashlib
import json
import struct
import subprocess
import sys
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from threading import Thread

import pytest

from wardrobe.vision.models.graph import Tensors
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import BACKBONE_FILE, ModelUnavailableError, Source, download

WEIGHTS = Random(0).randbytes(300_000)


class Host(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        self.end_headers()

    def do_GET(self):
        self.server.requests += 1
        if self.path == "/parts":
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            self.send_response(206)
            self.end_headers()
            self.wfile.write(WEIGHTS[first : last + 1])
            return
        self.send_response(404 if self.path == "/missing" else 200)
        self.end_headers()
        self.wfile.write(WEIGHTS if self.path == "/weights" else b"a login page")

    def log_message(self, *args):
        pass


@pytest.fixture
def host():
    with HTTPServer(("127.0.0.1", 0), Host) as server:
        server.requests, server.url = 0, f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def describe(url):
    digest = hashlib.sha256(WEIGHTS).hexdigest()
    return Source(name="net", url=url, size=len(WEIGHTS), algorithm="sha256", digest=digest)


def test_a_download_reports_its_progress_to_the_end(host, tmp_path):
    reports = []
    source = describe(f"{host.url}/weights")
    download(source, to=tmp_path / "net", progress=lambda *report: reports.append(report))
    assert (tmp_path / "net").read_bytes() == WEIGHTS
    assert reports[-1] == ("net", len(WEIGHTS), len(WEIGHTS))


@pytest.mark.parametrize("path", ["parts", "weights"], ids=["as asked", "the whole file"])
@pytest.mark.parametrize(("start", "size"), [(0, 10), (70_001, 150_000), (299_990, 10)])
def test_a_part_of_a_file_is_fetched_whatever_the_host_sends(host, tmp_path, path, start, size):
    part = WEIGHTS[start : start + size]
    digest = hashlib.sha256(part).hexdigest()
    source = replace(describe(f"{host.url}/{path}"), start=start, size=size, digest=digest)
    download(source, to=tmp_path / "net", progress=None)
    assert (tmp_path / "net").read_bytes() == part


def test_tensors_are_read_from_the_part_of_a_file_that_holds_them(tmp_path):
    entries = {
        "__metadata__": {"format": "pt"},
        "text.bias": {"shape": [2], "data_offsets": [0, 8]},
        "vision.bias": {"shape": [2, 2], "data_offsets": [8, 24]},
    }
    text = json.dumps(entries).encode()
    index, data = tmp_path / "index", tmp_path / "data"
    index.write_bytes(len(text).to_bytes(8, "little") + text)
    data.write_bytes(struct.pack("<4f", 1, 2, 3, 4))
    tensors = Tensors(index=index, data=data, prefix="vision.", start=8 + len(text) + 8)
    assert tensors["bias"].tolist() == [[1, 2], [3, 4]]
    for other in entries:
        with pytest.raises(KeyError):
            tensors[other]


def test_a_worker_does_not_load_the_library_that_builds_the_graphs():
    code = "import sys, wardrobe.vision.pipeline; sys.exit('onnx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_waiting_photo_never_starts_siglip_s_download(tmp_path, monkeypatch):
    monkeypatch.setattr("wardrobe.vision.models.weights.download", pytest.fail)
    assert Models(folder=tmp_path, threads=1).find_siglip() is None
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("path", "complaint"), [("missing", "404"), ("other", "checksum")])
def test_a_failed_download_says_why_and_leaves_no_file(host, tmp_path, path, complaint):
    with pytest.raises(ModelUnavailableError, match=complaint):
        download(describe(f"{host.url}/{path}"), to=tmp_path / "net", progress=None)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("retry_seconds", "requests"), [(600, 1), (0, 3)])
def test_missing_weights_are_reported_once_and_asked_for_again_after_a_pause(
    host, tmp_path, monkeypatch, caplog, no_rembg, retry_seconds, requests
):
    monkeypatch.setenv("WEARLY_REMBG_URL", f"{host.url}/missing")
    monkeypatch.setattr("wardrobe.vision.models.sessions.RETRY_SECONDS", retry_seconds)
    models = Models(folder=tmp_path, threads=1)
    for _ in range(3):
        with pytest.raises(ModelUnavailableError):
            models.load_remover()
    assert host.requests == requests
    assert caplog.text.count("Carrying on without it") == 1


def test_a_damaged_backbone_is_never_opened(no_models, settings):
    settings.MODELS_DIR.mkdir()
    (settings.MODELS_DIR / BACKBONE_FILE).write_bytes(b"half a graph")
    with pytest.raises(ModelUnavailableError):
        no_models.load_backbone()


def test_a_backbone_that_turns_up_is_used_without_waiting(models, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("wardrobe.vision.models.sessions.RETRY_SECONDS", 600)
    late = Models(folder=tmp_path, threads=1)
    with pytest.raises(ModelUnavailableError):
        late.load_backbone()
    graph = settings.MODELS_DIR / BACKBONE_FILE
    for file in (graph, graph.with_suffix(".sha256")):
        (tmp_path / file.name).symlink_to(file)
    assert late.load_backbone() is late.load_backbone()
