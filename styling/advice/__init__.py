"""Buying less: gaps, "Should I buy this?" and insights."""
