"""Reads about players: they take an Actor and return frozen values."""
