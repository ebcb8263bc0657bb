"""Takes the garments off a person in a picture."""
