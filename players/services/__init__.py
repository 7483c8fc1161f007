"""Writes about players."""
