"""Seasons and stickers."""
