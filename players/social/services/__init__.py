"""Writes to acquaintances, blocks, friendships and reports."""
