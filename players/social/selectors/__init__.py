"""Reads about friends and blocks."""
