"""The REST route and GraphQL field that say what a destructive action would do."""
