import json
import os

import pytest

from wearly_site.static_files import collect_if_changed


@pytest.fixture
def source(settings, tmp_path):
    (tmp_path / "source").mkdir()
    (source := tmp_path / "source/site.css").write_text("p { color: red }")
    settings.STATICFILES_DIRS = [source.parent]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "collected"
    hashed = {"BACKEND": "wearly_site.static_files.HashedStaticFiles"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": hashed}
    collect_if_changed()
    return source


@pytest.fixture
def manifest(source, settings):
    return settings.STATIC_ROOT / "staticfiles.json"


def find_served(manifest, name="site.css"):
    return manifest.with_name(json.loads(manifest.read_text())["paths"][name])


def test_unchanged_files_are_not_collected_again(manifest):
    os.utime(manifest, (0, 0))

    collect_if_changed()

    assert manifest.stat().st_mtime == 0


def test_a_changed_file_is_collected_though_its_size_and_date_are_the_same(source, manifest):
    before = source.stat()
    source.write_text("p { color: tan }")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))

    collect_if_changed()

    assert find_served(manifest).read_text() == "p { color: tan }"


def test_a_new_file_is_collected(source, manifest):
    source.with_name("print.css").write_text("p { color: black }")

    collect_if_changed()

    assert find_served(manifest, "print.css").read_text() == "p { color: black }"


def test_a_collected_file_that_was_lost_comes_back(manifest):
    find_served(manifest).unlink()

    collect_if_changed()

    assert find_served(manifest).read_text() == "p { color: red }"
