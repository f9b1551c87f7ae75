"""Games played forwards, in bulk."""
