"""The REST routes and GraphQL fields for groups, their members and their pupils."""
