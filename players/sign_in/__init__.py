"""Proving who one is: codes by mail, and identity tokens from Apple and Google."""
