"""Writes to accounts, profiles and devices."""
