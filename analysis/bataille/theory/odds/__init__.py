"""Exact and sampled odds."""
