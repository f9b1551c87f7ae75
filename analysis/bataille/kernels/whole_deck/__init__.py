"""Compiled code for going through every deal of a small deck."""
