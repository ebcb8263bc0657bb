import subprocess
import sys
from types import SimpleNamespace

from tests.running import PATIENCE_SECONDS
from wardrobe.services import worker

START = """
import ctypes, django, sys, time
from datetime import timedelta
django.setup()
from wardrobe.services.worker import exit_if_stuck
sys.stderr = None
"""


def run(code):
    command = [sys.executable, "-c", START + code]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def test_a_process_stuck_in_native_code_exits_and_says_where():
    ended = run("""
def decode(): ctypes.PyDLL(None).pause()
with exit_if_stuck(after=timedelta(seconds=0.2)): decode()
""")
    assert ended.returncode == 1
    assert "in decode" in ended.stderr


def test_an_idle_process_is_left_alone():
    ended = run("""
with exit_if_stuck(after=timedelta(seconds=1)): pass
time.sleep(1.5)
""")
    assert (ended.returncode, ended.stderr) == (0, "")


def test_a_photo_is_read_under_watch(photograph, models, monkeypatch):
    events = []
    timer = SimpleNamespace(
        dump_traceback_later=lambda *_, **__: events.append("set"),
        cancel_dump_traceback_later=lambda: events.append("cancelled"),
    )
    monkeypatch.setattr(worker, "faulthandler", timer)
    models.meanwhile = lambda: events.append("read")
    photograph()
    assert events == ["set", "read", "cancelled"]
