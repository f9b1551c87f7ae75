"""The longest games."""
