"""Why: Ask, the graphs, the lessons and the rule pages."""
