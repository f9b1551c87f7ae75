"""The verdict on a deal: cycles, the two proofs, the limit and the count."""
