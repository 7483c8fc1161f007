"""Made-up families and their games, for `ohno demo`."""
