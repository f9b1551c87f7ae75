"""Exact solutions of small games of War."""
