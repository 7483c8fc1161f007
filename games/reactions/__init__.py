"""Reactions, nudges and muting between the players at a table."""
