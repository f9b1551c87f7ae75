"""The search for the longest games."""
