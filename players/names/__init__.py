"""Players' made-up names, and the check on the names that they type."""
