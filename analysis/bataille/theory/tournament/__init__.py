"""Strategy against strategy."""
