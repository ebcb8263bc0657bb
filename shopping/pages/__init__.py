"""The pages of the wishlist, the stores and adding from a link."""
