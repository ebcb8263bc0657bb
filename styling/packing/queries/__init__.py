"""What reads a trip."""
