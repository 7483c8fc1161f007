"""The REST routes and GraphQL fields for friends, reactions, blocks and reports."""
