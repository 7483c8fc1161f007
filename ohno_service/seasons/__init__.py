"""Seasons, which groups play, and stickers. Pairing and standings are pure functions."""
