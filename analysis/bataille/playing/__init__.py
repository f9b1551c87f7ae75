"""Playing games, by the referee or by a kernel: one deal, a stream of deals, a sample or a whole deck."""
