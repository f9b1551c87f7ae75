"""Strategies played against one another, and the best mix of them."""
