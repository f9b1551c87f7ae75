"""Players who choose the order of what they take."""
