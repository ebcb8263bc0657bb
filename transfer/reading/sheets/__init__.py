"""Reads CSV and XLSX sheets as people really save them."""
