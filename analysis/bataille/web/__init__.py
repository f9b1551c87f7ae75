"""The app: a page for players, the function that answers it, and two ways to bring them together."""
