"""REST and GraphQL: two thin entrances to the same services."""
