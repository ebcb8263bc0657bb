"""Starts the parts of a site, restarts those that die, and lets none outlive it."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from wearly_site.serving.parts import Part

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
# A photo that is cut short is read again, so nobody need wait long for a worker.
_STOP_SECONDS = 6.0
# A part that keeps dying is restarted ever more slowly, until it has lasted this long.
_STEADY_SECONDS = 30.0
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 16.0

# Waits on a pipe that only this process holds, then kills its own process group. The pipe closes
# however this process ends, SIGKILL included, which no handler could manage.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]


class Child:
    """One running part, with everything that it starts. None of it can outlive this process."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.started_at = time.monotonic()
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            part.command,
            env=part.environment,
            stdin=subprocess.DEVNULL,
            process_group=self._guard.pid,
        )

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        # The guard is collected last, so until then no other group can have its id.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._process.wait()
        self._guard.communicate()


@dataclass
class _Post:
    part: Part
    child: Child | None = None
    start_at: float = 0.0
    pause: float = _FIRST_PAUSE_SECONDS


class Supervisor:
    """The parts run for the length of a `with` block, while `watch` is looking after them."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._posts = [_Post(part) for part in parts]
        self._interruptions = 0

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._note_interruption)
        signal.signal(signal.SIGTERM, self._note_interruption)
        # nohup asks for a hang-up to be ignored.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._note_interruption)
        return self

    def __exit__(self, *_: object) -> None:
        children = [post.child for post in self._posts if post.child]
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + _STOP_SECONDS
        # A second Ctrl-C means "now".
        while time.monotonic() < deadline and self._interruptions < 2:
            if all(child.exit_status is not None for child in children):
                break
            time.sleep(_LOOK_SECONDS)
        for child in children:
            child.kill()

    def watch(self, *, until: Callable[[], bool] = lambda: False) -> bool:
        """Return true once the condition holds, or false on an interruption."""
        while not self._interruptions:
            for post in list(self._posts):
                self._tend(post)
            if until():
                return True
            time.sleep(_LOOK_SECONDS)
        return False

    def _tend(self, post: _Post) -> None:
        if post.child is None:
            if time.monotonic() >= post.start_at:
                post.child = Child(post.part)
        elif post.child.exit_status is not None:
            post.child.kill()
            if post.part.runs_once:
                self._posts.remove(post)
            else:
                _plan_restart(post, after=post.child)

    def _note_interruption(self, *_: object) -> None:
        self._interruptions += 1


def _plan_restart(post: _Post, *, after: Child) -> None:
    now = time.monotonic()
    if now - after.started_at > _STEADY_SECONDS:
        post.pause = _FIRST_PAUSE_SECONDS
    logger.warning(
        "The %s stopped with status %s. It restarts in %g s.",
        post.part.name,
        after.exit_status,
        post.pause,
    )
    post.child, post.start_at = None, now + post.pause
    post.pause = min(2 * post.pause, _LONGEST_PAUSE_SECONDS)
