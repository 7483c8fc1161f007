"""Players' ratings, the leaderboard, and the statistics of their finished games."""
