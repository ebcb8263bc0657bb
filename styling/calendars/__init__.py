"""What is on each day: calendar files, subscriptions, typed events and the routine."""
