"""Starts a real site for a test: `wearly serve` on a free loopback port, with its own data.

    with run_site(WEARLY_OPEN_SIGNUP="true") as site, site.connect("a@example.com") as api:
        api.get("items/")

The site has the size that the tests themselves have: full after `eval "$(scripts/services start)"`,
and embedded otherwise. WEARLY_TEST_COMMAND names a `wearly` that is installed somewhere else.

Its tables and static files are copied from a site that was prepared once, which is much quicker
than making them. With `is_new=True` it starts from nothing, as on a first run.
"""

import atexit
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

WEARLY = os.environ.get("WEARLY_TEST_COMMAND") or str(Path(sys.executable).with_name("wearly"))
IS_FULL_SIZE = bool(os.environ.get("DATABASE_URL"))
EMBEDDED = {"DATABASE_URL": "", "CELERY_BROKER_URL": "", "WEARLY_S3_BUCKET": ""}
# Only ends a test that would otherwise hang, so it allows for a very busy machine.
PATIENCE_SECONDS = 300
# Below those that the system hands out by itself, and those of scripts/services.
_PORTS = range(12000, 24000)
_KEPT = ExitStack()


@dataclass
class Site:
    folder: Path
    environment: dict[str, str]
    port: int
    process: subprocess.Popen | None = None
    # A command that runs `wearly`, such as one that enters a namespace.
    wrapper: tuple[str, ...] = ()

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

    def launch(self, *arguments, **options):
        """Start a `wearly` command that writes to the site's log. The caller ends it."""
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [*self.wrapper, WEARLY, *arguments],
                stdout=log,
                stderr=log,
                env=self.environment,
                cwd=self.folder,
                **options,
            )

    def run(self, *arguments, check=True, **variables):
        """Run a `wearly` command to its end, on this site's data."""
        finished = subprocess.run(
            [*self.wrapper, WEARLY, *arguments],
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
def plan_site(*, is_new=False, **variables):
    """A site that has its folder, database and port, and has not been started."""
    is_embedded = not (os.environ | variables).get("DATABASE_URL")
    original = None if is_new else _prepare_once(is_embedded=is_embedded)
    with (
        tempfile.TemporaryDirectory(prefix="wearly-site-") as folder,
        nullcontext("") if is_embedded else _open_database(original) as database,
    ):
        # tests/settings.py has pointed every outside address at loopback, and those are inherited.
        own = {
            "DJANGO_SETTINGS_MODULE": "wearly_site.settings",
            "WEARLY_DATA_DIR": f"{folder}/data",
            "DATABASE_URL": database,
        }
        site = Site(Path(folder), os.environ | own | variables, find_free_port())
        (site.folder / "log").touch()
        if original:
            shutil.copytree(
                original.data_folder, site.data_folder, ignore=shutil.ignore_patterns("secret")
            )
        try:
            yield site
        finally:
            site.stop()
            sys.stderr.write(site.log)


def open_client(url, **options):
    return httpx.Client(
        base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=_load_trust(), **options
    )


def find_free_port():
    """It stays free of other tests too, which pass over a number whose UDP port is taken."""
    holder = _KEPT.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    for port in random.SystemRandom().sample(_PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            holder.bind(("127.0.0.1", port))
            return port
    raise OSError(f"No port is free in {_PORTS}.")


def wait_for(look):
    """Return the first true thing that `look` returns."""
    started = time.monotonic()
    while not (found := look()):
        if (waited := time.monotonic() - started) > PATIENCE_SECONDS:
            raise TimeoutError(f"Gave up waiting for {look.__qualname__}.")
        # Looking costs the site time too, so a long wait looks less often.
        time.sleep(min(max(0.1, waited / 50), 1))
    return found


# httpx would read every certificate again for each client.
_load_trust = cache(httpx.create_ssl_context)


@cache
def _prepare_once(*, is_embedded):
    site = _KEPT.enter_context(plan_site(is_new=True, **(EMBEDDED if is_embedded else {})))
    # Only now, so that this runs before tempfile's own clean-up.
    atexit.register(_KEPT.close)
    site.run("prepare")
    return site


@contextmanager
def _open_database(original):
    """Keys in the broker start with the database's name, so this gives a site its own queue too."""
    server, name = os.environ["DATABASE_URL"], f"site_{uuid.uuid4().hex}"
    template = urlsplit(original.environment["DATABASE_URL"]).path[1:] if original else "DEFAULT"
    _execute(f"CREATE DATABASE {name} TEMPLATE {template}", server=server)
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        _execute(f"DROP DATABASE {name} WITH (FORCE)", server=server)


def _execute(sql, *, server):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(sql)
