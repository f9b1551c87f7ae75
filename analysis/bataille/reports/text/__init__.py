"""Answers for the terminal: a module for each command."""
