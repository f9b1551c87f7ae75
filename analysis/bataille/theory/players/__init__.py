"""Players who choose the order of the cards that they take, from what they have seen."""
