"""This package holds the compiled inner loops, and is the only one that imports numba."""
