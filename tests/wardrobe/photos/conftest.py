import pytest
from django.contrib.messages import get_messages
from django.db import transaction

from tests.wardrobe.photos.pictures import draw_photo
from tests.wardrobe.photos.stand_in import use_stand_in
from wardrobe.models import Item, Photo
from wardrobe.services import worker
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.vision.pipeline import apply_mask
from wearly_lib import jobs


@pytest.fixture(autouse=True)
def store(settings, tmp_path, monkeypatch):
    """An empty picture folder. A test never commits, so what waits for a commit runs at once."""
    folder = tmp_path / "pictures"
    own = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": folder},
    }
    settings.STORAGES = settings.STORAGES | {"default": own}
    monkeypatch.setattr(transaction, "on_commit", lambda act, **_: act())
    return folder


@pytest.fixture(autouse=True)
def nudges(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs.current_app, "send_task", lambda name, **_: sent.append(name))
    return sent


@pytest.fixture
def stored(store):
    return lambda: {str(f.relative_to(store)) for f in store.rglob("*") if f.is_file()}


@pytest.fixture
def models(monkeypatch):
    stand_in = use_stand_in(monkeypatch)
    monkeypatch.setattr(worker, "refine_cutout", stand_in.refine_cutout)
    monkeypatch.setattr(worker, "apply_mask", lambda models, **edit: apply_mask(**edit))
    return stand_in


@pytest.fixture
def work(models):
    def work_until_idle():
        for _ in range(500):
            if not worker.work_on_next_photo():
                return
        pytest.fail("The worker never ran out of jobs.")

    return work_until_idle


@pytest.fixture
def photograph(closet, models, work):
    """Upload a photo, let a worker see the given findings in it, and return the item."""

    def add(data=None, *, into=closet, changes=None, **findings):
        data = data or draw_photo(mark=Photo.objects.count())
        item, _ = add_item_from_photo(closet=into, data=data, changes=changes)
        models.sees = findings
        work()
        models.sees = {}
        return Item.objects.get(pk=item.pk)

    return add


@pytest.fixture
def undo(pages):
    """Tap Undo on the toast that an answer left."""
    return lambda answer: pages.post(list(get_messages(answer.wsgi_request))[-1].extra_tags)
