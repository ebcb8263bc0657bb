"""One function for each sort of question."""
