"""The optional language model, the audit of what it says, and scouting."""
