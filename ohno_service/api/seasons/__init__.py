"""The REST routes and GraphQL fields for seasons and stickers."""
