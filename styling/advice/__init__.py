"""Buying less and better: what a closet lacks, and whether a piece would earn its place."""
