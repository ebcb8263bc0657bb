"""What a page declares for machines: JSON-LD, microdata, Open Graph and its scripts' state."""
