"""The week planner. It writes the same choices that Today reads."""
