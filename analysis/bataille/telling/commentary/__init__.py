"""A game, told turn by turn."""
