"""What a device is told."""
