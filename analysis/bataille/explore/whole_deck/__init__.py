"""A small deck can be played whole. Its deals are grouped to save work, and sorted by their cycles."""
