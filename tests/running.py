"""Starts a real site for a test: `wearly serve` on a free loopback port, with its own data.

    with run_site(WEARLY_OPEN_SIGNUP="true") as site, site.connect("a@example.com") as api:
        api.get("items/")

The site has the size that the tests themselves have: full after `eval "$(scripts/services start)"`,
and embedded otherwise. WEARLY_TEST_COMMAND names a `wearly` that is installed somewhere else.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

WEARLY = os.environ.get("WEARLY_TEST_COMMAND") or str(Path(sys.executable).with_name("wearly"))
IS_FULL_SIZE = bool(os.environ.get("DATABASE_URL"))
# Only ends a test that would otherwise hang, so it allows for a very busy machine.
PATIENCE_SECONDS = 300


@dataclass
class Site:
    folder: Path
    environment: dict[str, str]
    port: int
    process: subprocess.Popen | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def data_folder(self):
        return Path(self.environment["WEARLY_DATA_DIR"])

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self, *options):
        self.process = self.launch("serve", "--port", str(self.port), *options)
        wait_for(self._has_announced_itself)

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(PATIENCE_SECONDS)

    def launch(self, *arguments):
        """Start a `wearly` command that writes to the site's log. The caller ends it."""
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [WEARLY, *arguments], stdout=log, stderr=log, env=self.environment, cwd=self.folder
            )

    def run(self, *arguments, check=True, **variables):
        """Run a `wearly` command to its end, on this site's data."""
        finished = subprocess.run(
            [WEARLY, *arguments],
            env=self.environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert not (check and finished.returncode), finished.stderr
        return finished

    def connect(self, email):
        """A client of the REST API, for an account that is made if need be."""
        token = self.run("token", email, "--create").stdout.strip()
        return open_client(f"{self.url}/api/v1/", headers={"Authorization": f"Bearer {token}"})

    def is_healthy(self):
        try:
            with open_client(self.url) as client:
                return client.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def _has_announced_itself(self):
        assert self.process.poll() is None, self.log
        return "Wearly is ready" in self.log.rpartition("Starting Wearly")[2] and self.is_healthy()


@contextmanager
def run_site(**variables):
    with plan_site(**variables) as site:
        site.start()
        yield site


@contextmanager
def plan_site(**variables):
    """A site that has its folder, database and port, and has not been started."""
    with tempfile.TemporaryDirectory(prefix="wearly-site-") as folder, _open_database() as database:
        # tests/settings.py has pointed every outside address at loopback, and those are inherited.
        own = {
            "DJANGO_SETTINGS_MODULE": "wearly_site.settings",
            "WEARLY_DATA_DIR": f"{folder}/data",
            "DATABASE_URL": database,
        }
        site = Site(Path(folder), os.environ | own | variables, find_free_port())
        (site.folder / "log").touch()
        try:
            yield site
        finally:
            site.stop()
            sys.stderr.write(site.log)


def open_client(url, **options):
    return httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, **options)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(look):
    """Return the first true thing that `look` returns."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {look.__qualname__}.")
        time.sleep(0.1)
    return found


@contextmanager
def _open_database():
    """Keys in the broker start with the database's name, so this gives a site its own queue too."""
    if not IS_FULL_SIZE:
        yield ""
        return
    server, name = os.environ["DATABASE_URL"], f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
