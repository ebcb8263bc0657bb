"""The REST routes of the journal and of saved outfits."""
