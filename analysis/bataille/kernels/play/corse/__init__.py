"""These kernels play the Corse family, which includes Beggar-my-neighbour."""
