"""These kernels play many games forwards. `batch` chooses among them."""
