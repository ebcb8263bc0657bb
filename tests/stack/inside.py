"""Looks inside a running site: its processes, through Linux's /proc, and its database."""

import os
import signal
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from tests.running import IS_FULL_SIZE, wait_for

WEB, PHOTO_WORKER, JOB_WORKER, BEAT = "granian", "--queues=photos", "--queues=celery", "beat"
PARTS = (WEB, PHOTO_WORKER, JOB_WORKER, BEAT)


def list_processes(site, part=None):
    """The ids of the site's processes, orphans included: only they have its data folder."""
    mark = f"WEARLY_DATA_DIR={site.data_folder}"
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark in _read_words(process / "environ") and (
                part is None or part in _read_words(process / "cmdline")
            ):
                found.add(int(process.name))
    return found


def kill(site, part):
    """Kill the part's first process outright, and return the ids of all that it had."""
    processes = wait_for(lambda: list_processes(site, part))
    (first,) = (each for each in processes if _read_parent(each) == site.process.pid)
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: first not in list_processes(site))
    return processes


def list_loaded_packages(process):
    """The installed packages whose compiled code the process has loaded."""
    lines = Path(f"/proc/{process}/maps").read_text().splitlines()
    return {line.partition("site-packages/")[2].partition("/")[0] for line in lines} - {""}


def query(site, sql):
    if IS_FULL_SIZE:
        connection = psycopg.connect(site.environment["DATABASE_URL"])
    else:
        connection = sqlite3.connect(site.data_folder / "wearly.sqlite3")
    with closing(connection):
        return connection.execute(sql).fetchall()


def _read_words(path):
    return os.fsdecode(path.read_bytes()).split("\0")


def _read_parent(process):
    return int(Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[1])
