"""Beyond today: the week, the journal, trips and the morning email."""
