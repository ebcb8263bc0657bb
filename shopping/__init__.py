"""Favourite stores, the wishlist, and reading product pages."""
