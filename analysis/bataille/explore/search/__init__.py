"""This package searches for the longest games."""
