"""A deal as text: reading it as people write it, and the one spelling of output."""
