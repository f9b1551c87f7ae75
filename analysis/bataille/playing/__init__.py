"""From a question to its games: one deal, a stream of deals, a sample or a whole deck."""
