"""Laundry, for those who switch it on: what is due, the basket and wash day."""
