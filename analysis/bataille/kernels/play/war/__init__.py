"""These kernels play the War family."""
