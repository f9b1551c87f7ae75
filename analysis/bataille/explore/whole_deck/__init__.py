"""Every deal of a small deck: folded so that few need playing, and sorted by the cycle that they reach."""
