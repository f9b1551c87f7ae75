"""The inner loops, compiled by numba. No other package imports numba."""
