"""Turning the inbox's entries into pushes and mail: who wants what, where it goes, and what became of it."""
