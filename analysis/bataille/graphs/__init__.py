"""Games as networkx graphs of their states, and their export."""
