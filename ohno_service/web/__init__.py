"""Pages for players: the reference app, and the links that lead into apps."""
