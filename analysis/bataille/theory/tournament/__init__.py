"""This package plays strategies against one another, and finds the best mix of them."""
