"""These kernels go through every deal of a small deck."""
