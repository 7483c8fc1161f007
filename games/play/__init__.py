"""A running game: moves, plans, hints, clocks, absences and what the service plays by itself."""
