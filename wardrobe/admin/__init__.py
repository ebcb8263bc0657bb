"""The wardrobe in the admin: the shared vocabulary, the photo queue, and nobody's clothes."""

from wardrobe.admin import photos, vocabulary

__all__ = ["photos", "vocabulary"]
