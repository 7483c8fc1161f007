"""Writes about games. Each holds one game's row lock, and ends in `changes.conclude`."""
