"""What a closet is made of, and how it is really used."""
