"""Bots and hints, as pure functions of a seat's view, the events that it has seen, and a Random."""
