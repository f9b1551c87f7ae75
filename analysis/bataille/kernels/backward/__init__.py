"""These kernels play games backwards, to find the deals that lead to a state."""
