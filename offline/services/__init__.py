"""What a device changes."""
