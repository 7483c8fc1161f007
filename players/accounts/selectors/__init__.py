"""Reads about accounts, profiles and devices."""
