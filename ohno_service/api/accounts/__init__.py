"""The REST routes and GraphQL fields for profiles, signing in, devices, and exporting or deleting an account."""
