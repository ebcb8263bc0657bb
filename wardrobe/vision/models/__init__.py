"""Fetches the networks and keeps one session of each per process."""
