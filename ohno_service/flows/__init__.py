"""Use cases that span both players and games."""
