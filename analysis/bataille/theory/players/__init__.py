"""Players who choose the order of what they take, from what they have seen."""
