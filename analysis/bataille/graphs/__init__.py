"""Games as networkx graphs of their states."""
