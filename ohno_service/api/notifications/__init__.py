"""The REST routes and GraphQL fields for the inbox, push addresses and alert preferences."""
