"""Accounts, players and their devices. Knows nothing of games."""
