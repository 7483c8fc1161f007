"""Watching a game without a seat in it, and cheering its players."""
