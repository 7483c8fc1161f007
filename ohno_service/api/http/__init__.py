"""What both APIs share below their frameworks: the ASGI gateway, authentication, limits and idempotency."""
