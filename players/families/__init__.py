"""Children's profiles, their guardians, and what those guardians have agreed to."""
