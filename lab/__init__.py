"""Fitting, evaluation and benchmarks. None of it is in the wheel."""
