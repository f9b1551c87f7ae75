"""This package plays many deals at once: bulk checks, the census, the longest games and endless deals."""
