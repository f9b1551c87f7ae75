"""Rules, results and the catalogue, as options, JSON and CSV. Nothing here plays a game."""
