import pytest
from celery import current_app

from operations import health
from tests.running import PATIENCE_SECONDS


@pytest.fixture
def store(settings, tmp_path, monkeypatch):
    """A picture store that no other test writes to."""
    monkeypatch.setattr(current_app, "send_task", lambda *_, **__: None)
    own = {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    settings.STORAGES = settings.STORAGES | {
        "default": own | {"OPTIONS": {"location": tmp_path / "s"}}
    }
    return tmp_path / "s"


@pytest.fixture(autouse=True)
def _look_afresh(monkeypatch):
    # The first test to reach S3 loads boto, which on a busy machine passes for a frozen store.
    monkeypatch.setattr(health, "_STORE_SECONDS", PATIENCE_SECONDS)
    health._look.cache_clear()
    health._require_migrations.cache_clear()
