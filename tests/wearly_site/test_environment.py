import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wearly_site.environment import read_or_create_secret, read_origin

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("", ""),
        ("https://Wearly.test/", "https://wearly.test"),
        ("https://wearly.test:443", "https://wearly.test"),
        ("http://wearly.test:8080", "http://wearly.test:8080"),
    ],
)
def test_a_public_address_is_read_as_a_browser_would_send_it(monkeypatch, written, origin):
    monkeypatch.setenv("WEARLY_PUBLIC_URL", written)

    assert read_origin("WEARLY_PUBLIC_URL") == origin


def test_parts_that_start_together_agree_on_one_private_secret(tmp_path):
    path = tmp_path / "secret"

    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(read_or_create_secret, [path] * 8))

    assert len(secret) >= 50
    assert path.stat().st_mode & 0o077 == 0


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (CHECKOUT / "wearly_site").rglob("*.py"))
    read = set(re.findall(r'"(WEARLY_\w+)"', source))
    page = (CHECKOUT / "docs/running/settings.md").read_text()
    documented = set(re.findall(r"`(WEARLY_\w+)`", page))

    assert "WEARLY_DATA_DIR" in read
    assert read - documented == set()
