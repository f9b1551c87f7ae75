"""Kernels that play many games forwards. `batch` chooses among them."""
