"""Games are built into networkx graphs of their states, and exported for other tools."""
