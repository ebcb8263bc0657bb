"""What to wear: suggestions, the weather, the calendar, plans and packing."""
