"""Wiring and entrances of the Oh NO! service. No rule of the game lives here."""

__version__ = "2.0.0"
