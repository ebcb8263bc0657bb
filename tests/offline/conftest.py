from tests.wardrobe.photos.conftest import models, nudges, photograph, store, stored, work

__all__ = ["models", "nudges", "photograph", "store", "stored", "work"]
