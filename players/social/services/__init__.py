"""Writes to acquaintances, friendships and reports."""
