"""The REST routes and GraphQL fields for making and joining games, invitations, matchmaking and rematches."""
