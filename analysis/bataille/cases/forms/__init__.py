"""The forms of a file of deals. Each reader takes lines and gives deals, holding one at a time."""
