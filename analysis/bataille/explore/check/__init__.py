"""Verdicts on the deals and results that the user brings."""
