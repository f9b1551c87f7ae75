"""Games played backwards."""
