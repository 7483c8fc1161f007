"""The REST routes and GraphQL fields for reading games and playing them."""
