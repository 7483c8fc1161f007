"""Live updates, shared by GraphQL subscriptions and server-sent events."""
