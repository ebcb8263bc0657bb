"""The wardrobe in the admin: the shared vocabulary, and nobody's clothes."""

from wardrobe.admin import vocabulary

__all__ = ["vocabulary"]
