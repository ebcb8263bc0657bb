"""One running part, with everything that it starts. None of it can outlive this process."""

import os
import signal
import subprocess
import time
from contextlib import suppress

from wearly_site.serving.parts import Part

# Waits on a pipe that only this process holds, then kills its own process group. The pipe closes
# however this process ends, SIGKILL included, which no handler could manage.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]


class Child:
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
