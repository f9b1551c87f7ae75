"""These kernels play War between players who choose the order in which they pick up their cards."""
