"""The REST routes and GraphQL fields for ratings and statistics."""
