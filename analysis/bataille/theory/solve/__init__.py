"""Small games of War, solved exactly."""
