"""Reads about games: they take an Actor and return frozen values."""
