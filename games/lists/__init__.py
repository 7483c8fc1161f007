"""A player's lists of games, their home screen, and a child's games as a guardian sees them."""
