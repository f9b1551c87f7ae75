"""Cycles built from patterns and from pieces."""
