"""A game before its deal: making and joining it, invitations, matchmaking and rematches."""
