"""Finding and constructing endless deals."""
