"""The reads that every feature shares: a game's rows, its log, and one seat's view of it."""
