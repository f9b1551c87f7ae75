"""A census gives statistics over many deals."""
