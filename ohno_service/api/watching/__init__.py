"""The REST routes and GraphQL fields for watching other people's games."""
