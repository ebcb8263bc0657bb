"""What changes a trip."""
