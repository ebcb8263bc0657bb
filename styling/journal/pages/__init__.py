"""The pages of the journal and of saved outfits."""
