import json
import subprocess
from pathlib import Path

import pytest

from tests.offline.sync.backstage import Backstage

CLIENT = Path(__file__).with_name("client")


@pytest.fixture
def run_client(live_server, monkeypatch):
    """Run a script of `client/` against a real server, doing what it asks for backstage."""

    def run(script, *arguments):
        backstage = Backstage(monkeypatch)
        command = ["node", CLIENT / script, live_server.url, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as node:
            try:
                for line in node.stdout:
                    name, values = json.loads(line)
                    answer = getattr(backstage, name)(**values)
                    node.stdin.write(json.dumps(answer, default=str) + "\n")
                    node.stdin.flush()
            except BaseException:
                node.kill()
                raise
        assert node.returncode == 0, "The script's own report is under `Captured stderr`."
        assert backstage.has_finished, "The script stopped before its end."

    return run
