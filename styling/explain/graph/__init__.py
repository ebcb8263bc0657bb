"""The rules and one person's data as graphs. Nothing here feeds the engine."""
