"""Shopping over REST."""
