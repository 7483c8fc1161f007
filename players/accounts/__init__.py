"""Accounts, players' profiles and their devices."""
