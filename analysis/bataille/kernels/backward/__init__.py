"""Kernels that play backwards, to find the deals that lead to a state."""
