import numpy as np

from wardrobe.models import Item, Photo
from wardrobe.services import meanings


def test_an_older_photo_gains_its_meaning_and_nothing_else_changes(photograph, models, monkeypatch):
    item = photograph()
    monkeypatch.setattr(meanings, "get_models", lambda: models)
    monkeypatch.setattr(meanings, "extract_meaning", lambda pixels, session: np.ones(4))
    for session, size in ((None, 0), (object(), 8)):
        models.find_siglip = lambda session=session: session
        meanings.fill_in_meanings()
        assert len(Photo.objects.get().meaning) == size
    after = Item.objects.get()
    assert after.change > item.change
    assert (after.name, after.cover.files) == (item.name, item.cover.files)
