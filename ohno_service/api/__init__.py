"""The REST and GraphQL APIs, which both translate requests into calls to the same services."""
