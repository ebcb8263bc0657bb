"""The room's routes under /api/v1/."""
