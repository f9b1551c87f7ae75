"""HTML about one game."""
