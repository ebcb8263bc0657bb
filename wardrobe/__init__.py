"""What a person owns: items, photos, review and the wear log."""
