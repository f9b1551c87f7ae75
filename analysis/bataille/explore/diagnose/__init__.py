"""`diagnose` finds the rules under which another program's answers are right."""
