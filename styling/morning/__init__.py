"""The morning email: today's outfits, once a day, for those who ask."""
