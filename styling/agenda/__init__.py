"""What a day asks for: its weather and its calendar."""
