"""The REST routes and GraphQL fields for children and their guardians."""
