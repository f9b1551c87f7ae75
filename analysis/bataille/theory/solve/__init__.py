"""Small games of War are solved exactly here."""
