"""The wear journal and saved outfits."""
