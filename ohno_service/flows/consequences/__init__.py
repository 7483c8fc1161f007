"""Finding out what a destructive action would do, so that its confirmation can say so."""
