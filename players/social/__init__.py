"""Ties between players: acquaintances, friendships, blocks and reports."""
