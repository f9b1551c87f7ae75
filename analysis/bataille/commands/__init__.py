"""A folder or a file for each command: its public function, its command line, its answer and its own work."""
