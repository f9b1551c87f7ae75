"""Cycles built from laps and from pieces."""
