"""Brokers that a test can stop and start, one for each size. Stopping loses every message."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.running import IS_FULL_SIZE, find_free_port, wait_for


class Folder:
    url = ""

    def __init__(self, site):
        self._path = site.data_folder / "queue"

    def start(self):
        self._path.unlink(missing_ok=True)

    def stop(self):
        """A file in the folder's place fails every write, as a full disk would."""
        wait_for(self._replace_with_file)

    def _replace_with_file(self):
        # The scheduler may send a message, and so make the folder again, at any moment.
        shutil.rmtree(self._path, ignore_errors=True)
        self._path.touch()
        return self._path.is_file()


class Valkey:
    def __init__(self, site):
        self._folder = site.folder
        self._port = find_free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(
            [os.environ["WEARLY_TEST_VALKEY"], *options],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        wait_for(self._is_listening)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


@contextmanager
def run_with_own_broker(site):
    broker = Valkey(site) if IS_FULL_SIZE else Folder(site)
    site.environment["CELERY_BROKER_URL"] = broker.url
    broker.start()
    try:
        site.start()
        yield broker
    finally:
        site.stop()
        broker.stop()
