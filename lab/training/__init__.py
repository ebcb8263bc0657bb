"""Fits the shipped heads and measures the pipeline. Not part of the installed package."""
