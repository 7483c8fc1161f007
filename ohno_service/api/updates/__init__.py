"""The REST routes and GraphQL fields for live updates."""
