"""Bots and hints. As pure as the engine: they get a seat's view, the events that it saw, and a Random."""
