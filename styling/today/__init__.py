"""Today's outfit, the style profile, saved outfits and the flat-lay."""
