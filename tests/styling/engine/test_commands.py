"""`wearly suggest` and `wearly validate`, which may not touch the database."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

REQUEST = json.dumps(
    {"everyday_request": "dinner", "wardrobe": [{"id": 1, "name": "Crème dress", "type": "dress"}]},
    ensure_ascii=False,
    indent=1,
)


@pytest.fixture
def run(tmp_path):
    def run_on(command, content):
        path, printed = tmp_path / "input.json", io.StringIO()
        path.write_bytes(content)
        call_command(command, str(path), stdout=printed)
        return json.loads(printed.getvalue())

    return run_on


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_request_reads_the_same_however_it_was_saved(run, encoding):
    result = run("suggest", REQUEST.replace("\n", "\r\n").encode(encoding))
    assert result["recommendation"][0]["name"] == "Crème dress"


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(REQUEST.encode())))
    call_command("suggest", "-")
    assert json.loads(capsys.readouterr().out)["gaps"] == ["shoes"]


def test_an_unrecognised_occasion_is_a_result_and_no_failure(run):
    assert "not sure" in run("suggest", REQUEST.replace("dinner", "xyzzy").encode())["error"]


def test_a_suggestion_validates(run):
    assert run("validate", json.dumps(run("suggest", REQUEST.encode())).encode())["ok"]


@pytest.mark.parametrize(
    ("command", "content", "status"),
    [
        ("validate", b"{}", 1),
        ("validate", b"[]", 2),
        ("validate", b"{", 2),
        ("suggest", b"\x81\xff\x90", 2),
        ("suggest", b'{"wardrobe": 3}', 2),
    ],
)
def test_the_exit_status_tells_a_failed_check_from_unreadable_input(run, command, content, status):
    with pytest.raises(CommandError) as failure:
        run(command, content)
    assert failure.value.returncode == status


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.json"):
        call_command("suggest", str(tmp_path / "absent.json"))
