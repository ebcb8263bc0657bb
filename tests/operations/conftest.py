import pytest
from celery import current_app

from operations import health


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
def _look_afresh():
    health._look.cache_clear()
    health._require_migrations.cache_clear()
